"""On a map whose hexes are too big for MP to measure, a vehicle still moves one a round."""

import pytest

from rules.core.refusals import Refusal
from rules.engine.viewing import view_of
from rules.heavy_gear.movement import destinations
from tests.support.mapped import MappedGame


def field(scale):
    game = MappedGame("....\n.j..\n.x..\n....", scale=scale)
    game.deploy("ann", "Hunter", "B1 N")
    return game


@pytest.mark.parametrize("scale", [200, 500])
def test_one_hex_is_allowed_whatever_it_costs_but_not_a_second(scale):
    game = field(scale)
    game.move("Hunter", "B2")  # jungle, and behind it
    assert game.where("Hunter") == "B2 S"
    assert game["Hunter"].hexes_moved == 4  # its combat speed
    with pytest.raises(Refusal, match="has 0"):
        game.move("Hunter", "C2")


def test_every_neighbour_is_offered():
    game = field(500)
    offered = destinations.drives(view_of(game.table, "ann"), game["Hunter"])
    assert set(map(str, offered)) == {"A1", "A2", "B2", "C1", "C2"}


def test_barred_ground_stays_barred():
    game = field(500)
    game.place("Hunter", "B2 S")
    with pytest.raises(Refusal, match="impassable"):
        game.move("Hunter", "B3")


def test_at_its_own_scale_it_enters_no_hex_that_it_cant_pay_for():
    game = MappedGame(".m", levels="0 1")
    game.deploy("ann", "Hunter", "A1 SE")
    with pytest.raises(Refusal, match="costs 5"):
        game.move("Hunter", "B1")
