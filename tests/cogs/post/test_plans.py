"""Planning by taps, what a returning player is told, and a battle's history."""

from itertools import islice
from random import Random

import pytest

from bot.app.turns import taps
from bot.replies.card import Menu
from cogs.turns.choices import menu_words
from cogs.turns.menus import STAY
from cogs.turns.panel import Tap
from rules.battles.ending import EndBattle
from rules.battles.plans.draft import draft_of, may_plan, with_order
from rules.battles.plans.orders import BestInSight
from rules.battles.stock import stock_scenario, summaries
from rules.computer.matches import steps
from rules.engine.orders.listing import Turn
from rules.engine.viewing import view_of
from tests.support.battles import mission_text, scenario_text
from tests.support.club_battles import CLOSE, begin, pinged
from tests.support.kept import begun
from tests.support.panels import panel

NEAR = ("North Hunter E1 S", "South Mammoth E5 N")
WALL = "\n".join(["........."] * 4 + ["xxxxxxx.."] + ["........."] * 4)
PLAN = "bob: /turn\nbob: [Plan ahead]\nbob: [Other hex]\n{Hex: E7}\nbob: [Attack…] Best in sight"


async def where(club, name):
    return str((await club.state()).position(await club.piece(name)).hex)


async def test_a_draft_is_made_on_the_usual_panel_and_changes_nothing(club):
    await begin(club)
    before, logged = await club.state(), len(await club.entries("bob"))
    summary = await club.play(PLAN)
    assert summary.private and "**Jäger 1**: to E7, Best in sight" in summary.text and summary.files
    assert (await club.state(), len(await club.entries("bob"))) == (before, logged)
    await club.restart()
    assert "So far: to E7." in (await club.play("bob: [Take back]")).text
    assert "So far" not in (await club.play("bob: [Start again]")).text


async def test_a_sent_plan_is_played_when_its_turn_comes_and_its_player_isnt_called_for_it(club):
    await begin(club)
    assert "orders for round 1 are sent" in (await club.play(f"{PLAN}\nbob: [Send orders]")).text
    seen = len(club.posts("table"))
    reply = await club.play("ann: /combat next")
    assert ("Played from Bob's plan" in reply.text, await where(club, "Jäger 1")) == (True, "E7")
    assert (pinged(club, seen), (await club.state()).round) == ([], 2)


async def test_whoever_left_a_plan_is_called_when_the_battle_ends_without_them(club):
    await begin(club)
    await club.play(f"{PLAN}\nbob: [Send orders]")
    seen = len(club.posts("table"))
    await club.play("ann: /battle concede\nann: [Concede]")
    assert pinged(club, seen) == ["Bob"]


async def test_a_plan_that_stops_calls_its_player_and_says_why_only_to_them(club):
    await begin(club, "North Hunter G4 S", "South Jäger I9 N", terrain=WALL)
    await club.play("bob: /turn\nbob: [Plan ahead]\nbob: [Other hex]\n{Hex: I8}\nbob: [Done]\nbob: [Send orders]")
    reply = await club.play("ann: /move to:I6 press-on:true\nann: /combat next")
    assert (pinged(club)[-1], "plan" in reply.text + str(await club.entries("ann"))) == ("Bob", False)
    panel = await club.play("bob: [Take turn]")
    assert "Your plan has stopped. Your side has seen Hunter 1." in panel.text
    await club.play("bob: [Your plan]\nbob: [Don't wait for me]\nbob: [Send orders]")
    assert await where(club, "Jäger 1") == "I8"


async def test_a_sitting_that_deploys_or_ends_a_turn_goes_on_to_the_next_bid(club):
    await begin(club, "North Hunter", "South Jäger", north_first=False, edges='{ North = "N", South = "S" }')
    assert "planning round 1" in (await club.play("ann: /turn\nann: [Deploy for me]")).text
    await club.play("ann: [Take level]\nann: [We move first]\nann: [Send orders]")
    seen = len(club.posts("table"))
    await club.play("bob: /orders first:them\nbob: /turn\nbob: [Deploy for me]\nbob: [Take level]")
    assert (pinged(club, seen), "North to act" in club.posts("table")[-1]) == (["Ann"], True)
    assert "planning round 2" in (await club.play("ann: /turn\nann: [Done]")).text


async def test_an_old_rounds_send_button_sends_nothing(club):
    await club.slash("ann", "battle start", file=("test.toml", scenario_text(*CLOSE)), computer="rookie", pace="rounds")
    first, second = await club.play("ann: /turn"), await club.play("ann: /turn")
    assert "No unit has an order" in (await club.press("ann", "Send orders", on=first)).text
    report = await club.play("ann: [Send it]")
    assert "Round 1: " in report.text and "replay.gif" in report.files
    assert "was for round 1" in (await club.press("ann", "Send orders", on=second)).text


async def test_by_rounds_the_panel_says_what_is_done_in_place_of_asking(club):
    await club.slash("ann", "battle start", file=("test.toml", scenario_text(*CLOSE)), computer="rookie", pace="rounds")
    panel = await club.play("ann: /orders fire:ask defend:ask\nann: /turn")
    assert "every unit: fire at will; spend a command point when a hit is likely" in panel.text


async def test_the_first_panel_of_a_sitting_says_what_has_happened_since(club):
    await begin(club, *NEAR)
    await club.play("ann: /move to:E3")
    await club.play("ann: /attack target:Mammoth", attack="1 1", defence="6 6")
    await club.play("ann: /combat next\nbob: /roll dice:2")
    panel = await club.play("bob: [Take turn]")
    assert panel.text.startswith("### Since your last turn\n• 1 attack that did nothing\nEnemy moves: Hunter 1 to E3.")
    assert "Since" not in (await club.play("bob: /move to:E6\nbob: /turn")).text


async def test_it_names_a_loss_that_no_attack_caused(club):
    await begin(club, *NEAR, "South Truck E3 N")
    await club.play("bob: /edit piece:Truck 1 field:destroyed value:yes\nann: [Agree]")
    assert "**The enemy lost Truck 1.**" in (await club.play("ann: /turn")).text
    assert "lost" not in (await club.play("bob: /undo\nann: [Agree]\nann: /turn")).text


async def test_it_says_nothing_of_what_the_fog_hid(club):
    await begin(club, "North Hunter A1 S", "South Jäger A9 N", terrain=WALL)
    assert "Hunter" not in (await club.play("ann: /move to:A3\nann: /combat next\nbob: /turn")).text


async def test_history_goes_step_by_step_as_its_reader_knew_it(club):
    await begin(club, "North Hunter A1 S", "South Jäger A9 N", terrain=WALL)
    await club.play("ann: /move to:A2\nann: /move to:A3")
    latest = await club.play("ann: /battle history")
    assert latest.private and latest.files and "A3" in latest.text and "Forward" not in latest.controls
    assert "A2" in (await club.play("ann: [Back]")).text and "A3" in (await club.play("ann: [Forward]")).text
    assert "Hunter" not in (await club.play("bob: /battle history")).text


async def test_a_note_is_on_its_own_sides_panels_and_nowhere_else(club):
    await begin(club)
    await club.play("cat: /battle take side:North\nann: [Agree]\nann: /battle note text:Flank *left* @everyone")
    assert "Flank \\*left\\* @\u200beveryone" in (await club.play("cat: /turn")).text
    assert "Flank" not in (await club.play("bob: /turn")).text + str(await club.entries("ann"))
    assert "no side" in (await club.play("eve: /battle note text:Hello")).text
    assert "Flank" not in (await club.play("ann: /battle note\nann: /turn")).text


async def test_by_rounds_passing_doesnt_throw_a_draft_away(club):
    await club.slash("ann", "battle start", file=("test.toml", scenario_text(*CLOSE)), computer="rookie", pace="rounds")
    assert "part of your plan" in (await club.play("ann: /combat next")).text


async def test_orders_that_are_sent_and_undone_are_a_draft_again(club):
    await begin(club)
    await club.play(f"{PLAN}\nbob: [Send orders]")
    assert "stand until you send these" in (await club.play("bob: [Change orders]")).text
    assert "to E7, Best in sight" in (await club.play("bob: /undo\nbob: /turn\nbob: [Plan ahead]")).text


async def test_an_unsent_change_doesnt_bring_back_orders_that_have_been_played(club):
    await begin(club, "North Truck E1 S", "South Jäger E8 N")
    await club.play("bob: /turn\nbob: [Plan ahead]\nbob: [Other hex]\n{Hex: E7}\nbob: [Send orders]")
    await club.play("bob: [Change orders]\nbob: [Other hex]\n{Hex: E6}\nann: /combat next")
    assert "So far" not in (await club.play("bob: /turn\nbob: [Change orders]")).text


async def test_a_teammate_is_told_what_became_of_the_plan(club):
    await begin(club, "North Hunter G4 S", "South Jäger I9 N", terrain=WALL)
    await club.play("cat: /battle take side:South\nbob: [Agree]")
    await club.play("cat: /turn\ncat: [Plan ahead]\ncat: [Done]\ncat: [Send orders]")
    await club.play("ann: /move to:I6 press-on:true\nann: /combat next")
    assert "Your plan has stopped" in (await club.play("cat: /turn")).text


async def test_a_unit_that_has_left_the_map_is_still_its_sides_in_the_news(club):
    exit_east = 'side = "North"; kind = "exit"; edge = "E"'
    file = mission_text(exit_east, pieces=("North Hunter H1 SE", "North Truck A1 S", "South Truck A9 N"))
    await club.slash("ann", "battle start", file=("test.toml", file), pace="rounds")
    await club.play("bob: [Join]\nbob: /turn\nbob: [Send orders]\nbob: [Send it]")
    await club.play("ann: /turn\n[Take level]\n[We move first]\n[Other hex]\n{Hex: I2}\n[Leave the map]\n[Send orders]")
    assert "Your moves: Hunter 1 off the map." in (await club.play("ann: /turn")).text


@pytest.mark.parametrize("name", summaries())
def test_whatever_a_drafts_panel_offers_can_be_drafted_and_leads_to_another_panel(name):
    """By turns a draft may begin at any moment, and be for this round or the next."""
    random = Random(name)
    for outcome in islice(steps(stock_scenario(name, "1"), ("rookie", "rookie"), "1"), 1, 90, 22):
        battle = outcome.table.battle
        view = battle and view_of(outcome.table, random.choice(list(battle.forces.values())).players[0])
        draft = draft_of(view) if view and may_plan(view) else None
        for _ in range(4):
            if draft is None or not (turn := Turn(draft)).due:
                break
            controls = (it for it in panel(draft).controls if isinstance(it.request, Tap))
            picks = [pick for it in controls for pick in (it.options if isinstance(it, Menu) else [it.request.pick])]
            orders = filter(None, (taps.picked(turn, pick) for pick in picks if pick != STAY and pick[0] != ">"))
            order = random.choice([order for order in orders if not isinstance(order, EndBattle)])
            draft = with_order(draft, turn.unit.id if turn.unit else "", order, menu_words(order, draft))
            assert draft.plan.orders[-1].order == order.pack()


@pytest.mark.parametrize(
    ("game", "profile", "armed"),
    [
        ("tactical", "Jäger", True),
        ("tactical", "Truck", False),
        ("stargrunt", "Regular_squad", True),
    ],
)
def test_only_a_unit_with_a_weapon_is_offered_the_best_in_sight(game, profile, armed):
    battle = begun(game, f"North {profile} E1 S", f"South {profile} E8 N")
    offered = Turn(draft_of(view_of(battle.table, "ann"))).answers()
    assert any(isinstance(order, BestInSight) for order in offered) == armed
