"""With no map, an order takes the same tests whichever of its measurements are given."""

import pytest

from rules.stargrunt.morale.rallying import RallyCommand
from rules.stargrunt.movement.move import MoveUnitCommand

MEASUREMENTS = [{}, {"terrain": "clear"}, {"distance": 4, "combat": True}]


@pytest.mark.parametrize("measured", MEASUREMENTS)
def test_a_squad_that_fails_its_test_stays_in_position(game, measured):
    game.edit("Alpha", in_position=True)
    moved = game.do("ann", MoveUnitCommand(squad="Alpha", **measured), reaction="d8 4")  # LV 2 and threat 2
    assert moved.advance is None
    assert game["Alpha"].in_position


@pytest.mark.parametrize("measured", MEASUREMENTS)
def test_carrying_the_wounded_takes_a_size_off_the_die(game, measured):
    game.put(game["Alpha"].but(wounded=(2,)))
    assert game.do("ann", MoveUnitCommand(squad="Alpha", **measured), move="d4 3").advance.approach.sides == 4


@pytest.mark.parametrize("measured", [{}, {"distance": 7}])
def test_rallying_another_unit_takes_a_communication_unless_it_is_said_to_be_near(game, measured):
    game.add("ann", "Regular squad", "Command", command="platoon")
    game.edit("Alpha", confidence="Shaken")
    game.do("ann", RallyCommand(squad="Alpha", leader="Command", **measured), communication="d8 2")
    assert game["Alpha"].confidence == "Shaken"
