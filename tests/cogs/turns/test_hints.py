"""Hint, in a battle against the computer."""

from contextlib import nullcontext

import pytest

import cogs
from bot.app import workers
from bot.interactions.calls import unprompted
from bot.practice.script import PAUSE
from bot.replies import markup
from cogs.heavy_gear.panel.captions import FIRE_FIRST
from cogs.turns.choices import offer
from cogs.turns.hint import hint_card
from cogs.turns.panel import MAX_PANEL
from rules.actions.chips import SpendChips
from rules.battles.stock import stock_scenario
from rules.computer import hints
from rules.core.refusals import Refusal
from rules.engine.orders.deferred import Defer
from rules.engine.orders.listing import Turn
from rules.engine.turns.first_move import ChooseFirst
from rules.engine.turns.waiting import awaited, turn_rules
from rules.engine.viewing import view_of
from rules.heavy_gear.command.spending import SpendPoints
from rules.heavy_gear.turn.interrupts import BETWEEN_UNITS
from tests.support.battles import OPEN, scenario, scenario_text
from tests.support.computer import driving, in_this_process
from tests.support.kept import begun, joined, pass_until, to_round, until_north_acts
from tests.support.leagues import Season

GEARS = ("North Hunter E1 S", "South Jäger E8 N")
SQUADS = ("North Regular_squad E2", "South Regular_squad E6")


@pytest.fixture
def trips(monkeypatch):
    return in_this_process(monkeypatch)


def searches(trips):
    return sum(worker is workers.ELITE for worker, _ in trips)


async def begin(club, *pieces, alone=True, **keys):
    """Ann is to act for North. Bob has handed South to the rookie, unless she isn't to be `alone`."""
    text = scenario_text(*pieces or GEARS, **keys)
    # The RPG rolls for initiative, so the last piece is made to total 0. A tie is North's.
    if keys.get("game") == "rpg":
        text += b"\nper = -6"
    await club.slash("ann", "battle start", file=("test.toml", text))
    await club.play("bob: [Join]\nann: /orders initiative:level first:me\nbob: /orders initiative:level first:them")
    assert awaited(await club.state())[0].side == "North"
    if alone:
        await club.play("bob: /battle computer side:South level:rookie\nbob: [Hand South over]")


def advising(monkeypatch, place):
    """The elite would drive the Hunter there, and then fire."""
    drive = driving({"Hunter 1": place})

    def scripted(level, view, seed):
        hunter = next(piece for piece in view.pieces.values() if piece.name == "Hunter 1")
        if str(view.position(hunter).hex) != place:
            return drive(level, view, seed)
        return max(turn_rules(view).tactics(view).strikes(hunter), key=lambda strike: strike.share).order

    monkeypatch.setattr(hints, "choose", scripted)


async def test_the_lessons_opening_tip_weighs_the_roll_that_the_hint_advises(club, trips):
    panel = await club.play("ann: /play\n[Learn to play]\n[Take turn]")
    assert "Roll bets this round's shot" in panel.text and "Press" not in panel.text
    hint = await club.play("ann: [Hint]")
    assert "**Roll**" in hint.text and "tips keep things simple" in hint.text


def test_a_hinted_shot_names_the_menu_that_holds_it_and_says_that_the_hint_ends_there():
    cogs.load()
    view = view_of(begun("tactical", "North Hunter E1 S", "South Jäger E3 N").table, "ann")
    shot = next(order for order in Turn(view).answers() if offer(order, view).topic == FIRE_FIRST)
    text = markup.plain(hint_card(view, [shot.pack()]).text)
    assert "Fire, then move: Jäger 1 · " in text and "ask again" in text


def test_a_hint_says_why_one_side_or_the_other_should_move_first():
    cogs.load()
    game = joined(scenario(*GEARS))
    pass_until(game, lambda: game.waiting[0][1] == "pick who moves first")
    who, own = game.waiting[0][0], awaited(game.table)[0].side
    for side in ("North", "South"):
        text = hint_card(view_of(game.table, who), [ChooseFirst(side=side).pack()]).text
        assert ("the first shots are worth more" if side == own else "the last move is worth more") in text


def test_a_hint_says_what_a_command_point_or_a_chip_is_for():
    cogs.load()
    game = joined(stock_scenario("patrol", ""))
    to_round(game, 1)
    view = view_of(game.table, "ann")
    leader = Turn(view).due.leader
    early = Defer.of(leader, SpendPoints(use="early", piece=leader), BETWEEN_UNITS)
    assert "before the enemy can" in hint_card(view, [early.pack()]).text
    view = view_of(until_north_acts(game).table, "ann")
    assert "toward an extra action" in hint_card(view, [SpendChips(use="command").pack()]).text


async def where(club, name):
    return str((await club.state()).position(await club.piece(name)).hex)


async def counted(club):
    return (await club.state()).battle.hints


async def test_a_move_is_hinted_with_its_menus_odds_and_the_attack_from_there(club, trips, monkeypatch):
    await begin(club)
    _, menu = (await club.play("ann: /turn")).controls["Move to…"]
    entry = next(
        option for option in menu["options"] if "you hit" in option["description"] and option["value"] != "stay"
    )
    place = entry["label"].split()[2]
    advising(monkeypatch, place)
    hint = await club.play("ann: [Hint]")
    assert (hint.headline, hint.private, list(hint.files)) == ("Hint: Hunter 1", True, ["map.jpg"])
    assert f"**Move to {place}" in hint.text and "Then: " in hint.text
    assert f"There {entry['description'].partition(' · ')[0]}.".replace("~", "\\~") in hint.text
    assert "**Attack Jäger 1 · " in hint.text and len(hint.text) < MAX_PANEL
    assert await where(club, "Hunter 1") == "E1"
    await club.play("ann: [Play it]")
    move, attack = [entry for entry in await club.entries("ann") if entry["command"] in ("move", "attack")][:2]
    assert (move["result"]["path"][-1], attack["command"], attack["actor"]) == (place, "attack", club.id("ann"))


@pytest.mark.parametrize(
    ("game", "pieces"),
    [("tactical", GEARS), ("stargrunt", SQUADS), ("rpg", ("North Soldier E2", "South Soldier E6"))],
)
async def test_hints_alone_play_a_battle_to_its_end_and_its_card_counts_them(club, trips, game, pieces):
    await begin(club, *pieces, game=game, rounds=2)
    await club.play("ann: /orders initiative:ask first:ask defend:ask")
    asked = 0
    while (await club.state()).battle:
        await club.wait(PAUSE)
        hint = await club.play("ann: /turn\nann: [Hint]")
        assert len(hint.text) < MAX_PANEL and (asked := asked + 1) < 30
        assert "out of date" not in (await club.play("ann: [Play it]")).text
    assert f"Played with {asked} hint" in "".join(club.posts("table"))
    assert next(it for it in await club.entries("ann") if it["command"] == "battle end")["result"]["hints"] == asked


async def out_of_sequence(club):
    file = "test.toml", scenario_text(*GEARS, settings='{ fog = "off" }')
    await club.slash("ann", "battle start", file=file, computer="rookie")
    await club.play("ann: /cp spend use:early piece:Hunter\nann: /orders initiative:level first:them")
    assert awaited(await club.state())[0].task == "act out of sequence"


async def test_a_hint_for_a_turn_out_of_sequence_ends_with_that_turn(club, trips, monkeypatch):
    await out_of_sequence(club)
    monkeypatch.setattr(hints, "choose", lambda level, view, seed: Turn(view).due.default(view))
    hint = await club.play("ann: /turn\nann: [Hint]")
    assert "**Stay at E1**" in hint.text and "Then" not in hint.text


async def test_a_hint_for_a_turn_out_of_sequence_goes_as_far_as_its_attack_too(club, trips, monkeypatch):
    await out_of_sequence(club)
    advising(monkeypatch, "E3")
    hint = await club.play("ann: /turn\nann: [Hint]")
    assert "**Move to E3" in hint.text and "**Attack Jäger 1 · " in hint.text
    await club.play("ann: [Play it]")
    given = [entry["command"] for entry in await club.entries("ann") if entry["actor"] == club.id("ann")]
    assert given[-2:] == ["move", "attack"]


async def test_a_position_is_worked_out_and_counted_once_even_across_a_restart(club, trips):
    await begin(club)
    first = await club.play("ann: /turn\nann: [Hint]")
    again = await club.play("ann: [Back]\neve: /roll dice:2\nrestart\nann: /turn\nann: [Hint]")
    assert (again.text, searches(trips), await counted(club)) == (first.text, 1, 1)
    before = await club.state()
    await club.play("restart\nann: [Play it]")
    assert (await club.state()).pieces != before.pieces


async def test_undo_takes_back_the_order_and_not_the_count(club, trips):
    await begin(club, settings='{ fog = "off" }')
    await club.play("ann: /move piece:Hunter to:E2\nann: /turn\nann: [Hint]\nann: /undo")
    assert (await where(club, "Hunter 1"), await counted(club)) == ("E1", 1)
    assert "Played with 1 undo and 1 hint." in (await club.play("ann: /battle concede\nann: [Concede]")).text


async def test_a_hint_rolls_nothing_logs_nothing_and_changes_only_its_count(club, trips):
    await begin(club)
    table_id = str(club.channel("table").id)
    before = await club.bot.service.stored(table_id)
    await club.play("ann: /turn\nann: [Hint]")
    after = await club.bot.service.stored(table_id)
    assert (after.seq, after.seeds, after.table) == (
        before.seq,
        before.seeds,
        before.table.but(battle=before.table.battle.but(hints=1)),
    )


async def test_a_hint_for_a_position_that_has_passed_plays_nothing(club, trips):
    await begin(club)
    await club.play("ann: /turn\nann: [Hint]\nann: /move piece:Hunter to:D1")
    before = await club.state()
    assert "out of date" in (await club.play("ann: [Play it]")).text
    assert await club.state() == before


async def test_a_hint_that_the_game_overtakes_is_neither_shown_nor_counted(club, monkeypatch):
    async def meanwhile(worker):
        if worker is workers.ELITE:
            async with club.bot.service.transaction(unprompted(str(club.channel("table").id))) as transaction:
                transaction.save(transaction.table.with_piece((await club.piece("Hunter 1")).damaged(armor=1)))

    in_this_process(monkeypatch, meanwhile)
    await begin(club)
    reply = await club.play("ann: /turn\nann: [Hint]")
    assert ("out of date" in reply.text, "Play it" in reply.controls, await counted(club)) == (True, False, 0)


async def test_playing_it_stops_when_a_new_enemy_comes_into_sight(club, trips, monkeypatch):
    wall = OPEN[:20] + "...xxxxxx" + OPEN[29:]  # which hides the Iguana from C1
    await begin(club, "North Hunter C1 S", "South Jäger B8 N", "South Iguana F6 N", terrain=wall)
    assert "Iguana" not in (await club.play("ann: /map show")).text
    advising(monkeypatch, "C4")
    assert "Attack Jäger" in (await club.play("ann: /turn\nann: [Hint]")).text
    reply = await club.play("ann: [Play it]")
    assert "I stopped there" in reply.text and "Iguana" in (await club.play("ann: /map show")).text
    assert "attack" not in [entry["command"] for entry in await club.entries("ann")]


async def test_a_hint_knows_of_sealed_orders_and_leaves_standing_ones_alone(club, trips):
    file = "test.toml", scenario_text(*GEARS, settings='{ night = "on" }')
    await club.slash("ann", "battle start", file=file, computer="rookie")
    standing, given = (await club.state()).orders.of_unit((await club.piece("Hunter 1")).id), []
    while awaited(await club.state())[0].task == "bid for the first move" and len(given) < 5:
        await club.wait(PAUSE)
        given.append((await club.play("ann: /turn\nann: [Hint]")).text)
        await club.play("ann: [Play it]")
    assert "sensors on" in given[0] and len(set(given)) == len(given)
    assert awaited(await club.state())[0].task != "bid for the first move"
    assert (await club.state()).orders.of_unit((await club.piece("Hunter 1")).id) == standing


async def test_by_rounds_a_hint_goes_into_the_plan(club, trips):
    file = "test.toml", scenario_text(*GEARS)
    await club.slash("ann", "battle start", file=file, computer="rookie", pace="rounds")
    before, panel = await club.state(), await club.play("ann: /turn")
    for _ in range(10):
        if "Hint" in panel.controls:
            await club.wait(PAUSE)
            panel = await club.play("ann: [Hint]\nann: [Play it]")
    assert panel.headline == "Your plan for round 1" and "**Hunter 1**: " in panel.text
    assert (await club.state()).pieces == before.pieces


async def test_there_are_none_between_people_even_from_an_old_panel(club, trips):
    await begin(club, alone=False, settings='{ fog = "off" }')
    assert "Hint" not in (await club.play("ann: /turn")).controls
    await club.play("bob: /battle computer side:South level:rookie\nbob: [Hand South over]")
    panel = await club.play("ann: /turn")
    await club.play("bob: /battle take side:South")
    refused = await club.press("ann", "Hint", on=panel)
    assert (refused.private, searches(trips)) == (True, 0) and "against the computer" in refused.text


async def test_a_league_game_has_none_and_one_persons_campaign_has(club, trips):
    for players, offered in ((("ann", "bob"), False), (("gm",), True)):
        season = await Season.start(club, *players, campaign=True, points=750)
        thread = await season.thread_of(players[0])
        for who in players:
            await club.slash(who, "combat next", where=thread)
        assert (await club.state(thread)).round == 1
        assert ("Hint" in (await club.slash(players[0], "turn", where=thread)).controls) == offered
        with nullcontext() if offered else pytest.raises(Refusal, match="This is a league game"):
            hints.require_hints(view_of(await club.state(thread), club.id(players[0])))
        await club.play("gm: /league end\ngm: [End the league]")
