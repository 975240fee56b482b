"""The computer plays to a mission's goals, on either side of each."""

import pytest

from rules.battles.ending import BattleEnded
from rules.computer.matches import play_out, steps
from rules.computer.objectives import Objectives
from rules.engine.turns.waiting import turn_rules
from rules.engine.viewing import view_of
from rules.map.names import parse_hex
from tests.support.battles import mission
from tests.support.missions import EXIT, RIDGE, RUNNER, battle

OPEN = "\n".join(["." * 17] * 9)
UNITS = {"tactical": "Hunter", "rpg": "Soldier", "stargrunt": "Regular_squad"}


def ending(scenario, level):
    *_, last = steps(scenario, (level, level), "seed")
    assert isinstance(last.result, BattleEnded)
    return last.result


def objectives(game, who, name):
    view = view_of(game.table, who)
    return Objectives(turn_rules(view).tactics(view), view.pieces[game[name].id])


@pytest.mark.parametrize("level", ["rookie", "veteran", "elite"])
@pytest.mark.parametrize("game", UNITS)
def test_it_runs_for_the_edge_and_leaves(game, level):
    pieces = (f"North {UNITS[game]} C2", f"South {UNITS[game]} A9")
    goal = 'side = "North"; kind = "exit"; edge = "E"; points = 4'
    scenario = mission(goal, pieces=pieces, game=game, terrain=RIDGE, rounds=6)
    assert ending(scenario, level).scores["North"] == (4, 1)


def test_one_that_has_left_has_survived_and_one_that_came_late_is_counted():
    late = 'profile = "Iguana"; name = "Late"; side = "South"; arrives = 1; edge = "S"'
    match = play_out(mission(RUNNER, late, EXIT, terrain=RIDGE), ("veteran", "veteran"), "seed")
    assert {fate.name: (fate.survived, fate.damage) for fate in match.fates} == dict.fromkeys(
        ["Hunter 1", "Jäger 1", "Runner", "Late"], (True, 0)
    )


@pytest.mark.parametrize("level", ["veteran", "elite"])
def test_it_takes_an_objective_that_scores_every_round_at_once(level):
    goal = 'side = "North"; kind = "hold"; hexes = "E2"; each-round = true'
    assert ending(mission(goal, terrain=RIDGE, rounds=5), level).scores["North"].points == 5


def test_an_escort_keeps_in_front_of_its_convoy():
    walled = "\n".join(["." * 17] * 7 + ["x" * 17, "." * 17])
    game = battle(RUNNER.replace("I2", "D4"), EXIT, terrain=walled)
    assert objectives(game, "ann", "Hunter 1").assigned == parse_hex("L4")
    assert objectives(game, "ann", "Runner").errand.edge == "E"


def test_an_interceptor_heads_the_runner_off_and_prizes_it_over_its_escort():
    game = battle(RUNNER.replace("I2", "F4"), EXIT, terrain=OPEN, settings='{ fog = "off" }')
    hunter = objectives(game, "bob", "Jäger 1")
    assert hunter.assigned == parse_hex("I4")
    assert hunter.bounty(game["Runner"], parse_hex("F4")) > 1 > hunter.bounty(game["Hunter 1"], parse_hex("A1"))


@pytest.mark.parametrize(("obscurement", "station"), [(0, "I4"), (2, "M7")])
def test_a_squad_that_is_dug_in_lets_the_runner_come_to_it(obscurement, station):
    post = f'profile = "Infantry squad"; name = "Post"; side = "South"; hex = "M7"; obscurement = {obscurement}'
    game = battle(RUNNER.replace("I2", "F4"), post, EXIT, terrain=OPEN, settings='{ fog = "off" }')
    assert objectives(game, "bob", "Post").assigned == parse_hex(station)


def test_a_runner_with_time_in_hand_stays_behind_its_escort():
    walled = "\n".join(["." * 17] * 7 + ["x" * 17, "." * 17])
    game = battle(
        RUNNER.replace("I2", "A4"), EXIT, pieces=("North Hunter D2", "South Jäger I9"), terrain=walled, rounds=9
    )
    runner = objectives(game, "ann", "Runner")
    level, ahead = (runner.worth(place, lambda at: (16 - at.column) / 8) for place in map(parse_hex, ("D4", "H4")))
    assert level > ahead


@pytest.mark.parametrize("level", ["rookie", "veteran"])
def test_it_fetches_the_wounded_and_carries_them_off(level):
    lying = 'profile = "Regular squad"; name = "Lost"; side = "North"; hex = "F2"; figures = 3; wounded = [1, 2, 3]'
    goal = 'side = "North"; kind = "evacuate"; pieces = "Lost"; edge = "W"; points = 2'
    pieces = ("North Regular_squad A2", "South Regular_squad A9")
    scenario = mission(lying, goal, pieces=pieces, game="stargrunt", terrain=RIDGE, rounds=6)
    assert ending(scenario, level).scores["North"].points == 6
