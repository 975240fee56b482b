"""A panel fits a phone's screen, and keeps the rest a tap away."""

from itertools import islice

import pytest

from bot.pictures.map.window import window_for
from bot.replies import markup
from cogs.turns.choices import ATTACK, chance_to, unit_panel
from cogs.turns.menus import STAY, Menus
from cogs.turns.panel import panel
from rules.battles.stock import stock_scenario, summaries
from rules.computer.matches import steps
from rules.engine.orders.listing import Turn
from rules.engine.turns.first_move import FirstChosen
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from tests.support.club_battles import begin
from tests.support.kept import begun
from tests.support.panels import turns

OPEN = '{ fog = "off" }'


@pytest.mark.parametrize("name", summaries())
def test_a_panel_is_under_600_characters(name):
    asked = set()
    for number, (_, turn) in enumerate(turns(stock_scenario(name, "1"), 90, "veteran")):
        if number % 6 == 0 or turn.decision.task not in asked:
            asked.add(turn.decision.task)
            assert len(markup.markdown(panel(turn.view).text)) < 600
    assert "act" in asked


async def test_a_panel_has_the_score_and_keeps_the_list_of_pieces_behind_forces(club):
    await begin(club, objectives='["E2", "D8", "F8"]', settings=OPEN)
    mine, theirs = await club.play("ann: /turn"), await club.play("bob: /turn")
    assert (
        "4 of 4 MP in walk mode (6 in ground mode) · 1 action" in mine.text
        and "Round 1 of 8 · objectives: you 1, them 2" in mine.text
    )
    assert "objectives: you 2, them 1" in theirs.text and "Jäger" not in mine.text
    assert "Jäger 1 · E8 N" in (await club.play("ann: [Forces]")).text
    assert "Move to…" in (await club.play("ann: [Back]")).controls


async def test_staying_is_offered_when_it_is_best_and_costs_nothing(club):
    terrain = "\n".join("....j...." if row == 0 else "." * 9 for row in range(9))
    await begin(
        club, "North Hunter E1 S", "South Jäger E3 N", terrain=terrain, rounds=1, objectives='["E1"]', settings=OPEN
    )
    await club.play("ann: /turn")
    before = await club.state()
    stayed = await club.play("ann: [Move to…] 1 · E1 jungle, stay here")
    assert await club.state() == before and "Move to…" not in stayed.controls and "Attack…" in stayed.controls


def test_a_newcomer_who_has_chosen_to_stay_is_told_to_attack_and_not_to_move():
    view = view_of(begun("tactical", "North Hunter E1 S", "South Jäger E3 N", coached="true").table, "ann")
    text = markup.plain(panel(view, topic=STAY).text)
    assert "Now open Attack…" in text and "Move to…" not in text


def said(battle):
    return markup.plain(panel(view_of(battle.table, "ann")).text)


@pytest.mark.parametrize(
    ("column", "facing", "settings", "why"),
    [
        ("....", "S", OPEN, None),
        ("....", "N", OPEN, "it isn't facing Jäger 1"),
        (".x..", "S", OPEN, "the line to Jäger 1 is blocked by"),
        ("." * 19, "S", OPEN, "Jäger 1 is out of range"),
        (".x..", "S", "{}", "no enemy is in sight"),
    ],
)
def test_a_panel_says_why_there_is_no_shot(column, facing, settings, why):
    pieces = f"North Hunter A1 {facing}", f"South Jäger A{len(column)} N"
    text = said(begun("tactical", *pieces, terrain="\n".join(column), settings=settings))
    assert f"No shot from here: {why}" in text if why else "No shot" not in text


def test_a_panel_gives_a_vehicles_damage_and_a_characters_wounds():
    battle = begun("tactical", "North Hunter E1 S", "South Jäger E8 N")
    assert "damaged" not in said(battle)
    hunter = battle["Hunter 1"].damaged(armor=2, immobilised=True)
    battle.table = battle.table.with_piece(hunter)
    assert "damaged: armor 13 of 15 · immobilised" in said(battle)

    view = view_of(begun("rpg", "North Soldier C5", "South Soldier E9").table, "ann")
    soldier = next(piece for piece in view.pieces.values() if piece.side == "North")
    assert "1 Flesh Wound" in unit_panel(soldier.but(wounds=soldier.wounds.but(flesh=1)), view).status


def test_a_panel_gives_the_points_of_the_mode_that_goes_farthest():
    _, turn = next(each for each in turns(stock_scenario("duel", "1")) if each[1].decision.task == "act")
    on_road = turn.view.with_position(turn.unit, turn.view.position(turn.unit).but(hex=Hex.named("I4")))
    assert unit_panel(turn.unit, on_road).status[0] == "4 of 4 MP in walk mode (6 in ground mode, 9 by road)"


async def test_the_lesson_offers_no_other_unit(club):
    opening = await club.play("ann: /battle start scenario:duel computer:rookie\nann: /turn")
    assert "Take level" in opening.controls and "Another unit…" not in opening.controls


def test_a_panel_that_waits_for_the_computer_shows_nothing_that_its_turn_could_change():
    table, turn = next(each for each in turns(stock_scenario("duel", "1")) if each[1].decision.task == "act")
    other = next(piece.owner for piece in table.pieces.values() if piece.side != turn.unit.side)
    card = panel(view_of(table, other))
    assert card.headline == "Over to the computer" and card.drawing is None and "round" not in card.text


@pytest.mark.parametrize(("chance", "words"), [(0.004, "<1% to hit"), (0.5, "~50% to hit"), (0.996, ">99% to hit")])
def test_an_estimate_that_is_a_bound_has_one_mark(chance, words):
    assert chance_to("hit", chance, estimate=True) == words


def test_a_squad_and_a_spacecraft_give_their_losses_and_why_they_have_no_shot():
    battle = begun("tactical", "North Infantry_squad A1", "South Jäger A3 N", terrain=".\nx\n.", settings=OPEN)
    battle.put(battle["Infantry squad 1"].but(fallen=(1, 2)))
    assert "8 of 10 troopers" in said(battle) and "No shot from here: the line to Jäger 1" in said(battle)
    pieces = "North Light_exo-armor A1 S", "South Light_exo-armor A4 N"
    battle = begun("tactical", *pieces, terrain=".\nx\n:\n.", settings=OPEN)
    battle.put(battle["Light exo-armor 1"].damaged(armor=1))
    assert "damaged: armor" in said(battle) and "No shot from here: the line to" in said(battle)


def test_a_panels_picture_has_the_nearest_enemy_though_it_is_far_off():
    _, turn = next(each for each in turns(stock_scenario("duel", "1")) if each[1].decision.task == "act")
    picture = panel(turn.view).drawing.picture()
    assert all(window_for(picture).shows(token.hex) for token in picture.tokens) and picture.tokens[1:]


@pytest.mark.parametrize(("between", "needed"), [(".", False), ("w", True)])
def test_indirect_fire_is_among_the_attacks_only_if_it_could_help_and_names_whose_action_it_uses(between, needed):
    pieces = "North Hunter A1 S", "North Cheetah A5 N", "South Jäger A4 N"
    battle = begun("tactical", *pieces, terrain="\n".join(f".{between}..."), settings=OPEN)
    menus = Menus(Turn(view_of(battle.table, "ann"), battle["Hunter 1"].id))
    called = [
        it.caption for it in menus.entries(ATTACK if needed else "Indirect fire…") if "indirect" in it.caption.text
    ]
    assert called and all("uses Cheetah 1's action" in caption.odds for caption in called)
    assert needed or not any("indirect" in it.caption.text for it in menus.entries(ATTACK))


@pytest.mark.parametrize("seed", "1234")
def test_in_the_lesson_the_rookie_never_has_the_first_move(seed):
    played = steps(stock_scenario("duel", seed), ("rookie", "rookie"), seed)
    chosen = (outcome.result for outcome in played if isinstance(outcome.result, FirstChosen))
    assert [it.first == it.by for it in islice(chosen, 2)] in ([False, True], [False])


async def test_with_no_map_each_attack_is_listed_once_for_each_band(club):
    await club.play("""
        gm: /session start game:tactical role:gm
        gm: /add infantry name:Infantry squad side:A
        gm: /add vehicle name:Truck side:B
        gm: /settings name:turns value:kept
        gm: /orders initiative:level first:me piece:A
        gm: /orders initiative:level first:them piece:B
        gm: /combat start""")
    attacks = [option["label"] for option in (await club.play("gm: /turn")).controls[ATTACK][1]["options"]]
    assert len(set(attacks)) == len(attacks) == 2 * 5  # rifles and machine guns, from point blank to extreme


async def test_a_private_card_doesnt_repeat_the_channels(club):
    started = await club.play("ann: /battle start scenario:checkpoint computer:rookie")
    assert "2 command points" in started.text and started.text.count("On a tie") == 1
