"""With no map, an order takes the same tests whichever of its measurements are given."""

import pytest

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
    assert game.do("ann", MoveUnitCommand(squad="Alpha", **measured), move="d4 3").advance.sides == 4
