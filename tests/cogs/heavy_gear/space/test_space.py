"""Spacecraft through the commands, the forms and the panel."""

import re

import pytest

from cogs.shared.map_picture import picture_of
from cogs.turns.choices import MOVE, offer
from cogs.turns.menus import Menus
from cogs.turns.panel import panel
from rules.actions.rounds import StartCombat
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.turns.waiting import passing
from rules.engine.viewing import view_of
from rules.heavy_gear.space.flight import Crashed, Fly, Lost
from tests.support import panels
from tests.support.game import actor
from tests.support.kept import KeptGame
from tests.support.mapped import strip

SET_UP = """
    gm: /session start game:tactical role:gm
    gm: /map new land:space seed:oak
    gm: /map paint hexes:A1-T15 terrain:open space
    gm: /map paint hexes:J8 terrain:rock
    ann: /add spacecraft name:Dart profile:Light exo-armor side:North
    bob: /add vehicle name:Escort ship side:South
    ann: /map place piece:Dart hex:B8
    bob: /map place piece:Escort hex:R8"""


async def test_a_move_is_warned_of_the_rock_that_its_drift_then_hits(club):
    await club.play(SET_UP)
    assert "Next round drifts into the rock at J8" in (await club.play("ann: /move to:F8 preview:True")).text
    assert "4 of 4 thrust" in (await club.play("ann: [Do it]")).text
    await club.play("gm: /combat round\ngm: /edit piece:Dart field:armor value:19")
    text = (await club.play("gm: /combat round")).text
    assert text.index("Dart drifts to I8") < text.index("Dart hits the rock at J8: no damage")


async def test_an_unseen_ships_drift_is_told_to_nobody_else(club):
    await club.play(SET_UP + "\ngm: /settings name:fog value:on\ngm: /edit piece:Escort field:stealth value:10")
    await club.play("bob: /move to:P8\ngm: /combat round\ngm: /combat round")
    assert "N8" in (await club.play("bob: /map show")).text
    for line in ("ann: /map show", "ann: /log show"):
        assert not re.search("[NP]8|velocity", (await club.play(line)).text), line
    table = await club.state()
    drifts = {who: [it.drift for it in picture_of(view_of(table, club.id(who))).tokens] for who in ("ann", "bob")}
    assert drifts["ann"] == [None] and (-2, 0) in drifts["bob"]


async def test_a_row_with_thrust_is_a_spacecraft_whose_velocity_can_be_corrected(club):
    await club.play("ann: /session start game:tactical")
    await club.slash("ann", "roster import", file=("ships.csv", b"name,armor,thrust,size\nTug,20,1,12\n"))
    await club.play("ann: /edit piece:Tug field:velocity south value:-2")
    text = (await club.play("ann: /show piece:Tug")).text
    assert "**Thrust** 1" in text and "elocity 2 N" in text


async def test_the_form_has_thrust_in_place_of_speeds(club):
    await club.play("ann: /session start game:tactical")
    form = str((await club.play("ann: /add spacecraft")).form)
    assert "Thrust" in form and "walk" not in form


def ready(keys, **cells):
    """The turn of Ann's Exo, which has 4 thrust, at the top of the strip."""
    play = KeptGame(strip(keys), space=True)
    play.seed = b"any"
    play.deploy("ann", "Light exo-armor", "A1 S", "Exo", side="North", **cells)
    play.deploy("bob", "Escort ship", "A1 N", "Foe", side="South")
    play.do("ann", StartCombat())
    while play.waiting != [("ann", "act")]:
        who = actor(play.waiting[0][0])
        play.do(who, passing(play.table, who))
    return Turn(view_of(play.table, "ann"))


@pytest.mark.parametrize(
    ("keys", "to", "says"),
    [
        ("." * 12, "A6", "drift, speed 5"),
        ("." * 12, "A7", "thrust 1, speed 6 · next round drifts off the map"),
        ("." * 12, "A9", "thrust 3, speed 8 · too fast: next round off the map"),
        ("." * 9 + "x..", "A6", "drift, speed 5 · next round drifts into the rock at A10"),
        (".x" + "." * 10, "A1", "thrust 4, speed 1 · hits the rock at A2 for 16 damage"),
    ],
)
def test_a_menu_warns_of_rocks_and_the_edge(keys, to, says):
    turn = ready(keys, **{"velocity south": 5})
    flights = with_plans(turn.view, (order for order in turn.answers() if isinstance(order, Fly) and order.to))
    said = {str(offer(it, turn.view).to.hex): panels.words(it, plan, turn.view) for it, plan in flights}
    assert said[to] == says


def test_a_drifting_piece_isnt_offered_to_stay_and_its_panel_says_where_it_is_bound():
    turn = ready("." * 12, **{"velocity south": 3})
    entries = Menus(turn).entries(MOVE)
    assert entries and not any("stay" in entry.caption.text for entry in entries)
    assert "4 thrust, drifts to A4" in panel(turn.view).text


@pytest.mark.parametrize("level", ["rookie", "veteran"])
def test_the_computer_flies_an_undamaged_piece_into_no_rock_and_off_no_edge(level):
    outcomes = list(steps(stock_scenario("intercept", "oak"), (level, level), "oak"))
    mishaps = [it for outcome in outcomes for it in outcome.events if isinstance(it, Crashed | Lost)]
    assert any(outcome.command == "move" for outcome in outcomes)
    assert all(it.piece.current_thrust < it.piece.thrust for it in mishaps)


async def test_a_value_that_a_spacecraft_lacks_is_refused(rpg):
    reply = await rpg.play("gm: /add vehicle name:Hawk profile:Heavy exo-armor ground-combat:3")
    assert "has no ground combat" in reply.text
