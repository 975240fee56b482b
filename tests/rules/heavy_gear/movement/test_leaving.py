"""Leaving a battle's map by an edge takes movement."""

import pytest

from rules.core.refusals import Refusal
from rules.engine.missions.leaving import LeaveMap
from rules.heavy_gear.movement.move import MoveCommand
from tests.support.kept import pass_until
from tests.support.missions import EXIT, battle


def at_the_edge(profile, start, edge):
    runner = f'profile = "{profile}"; name = "Runner"; side = "North"; group = "Convoy"; hex = "{start}"'
    game = battle(runner, EXIT.replace('"E"', '"N"'), terrain="\n".join(["." * 9] * 9))
    if game.table.position(game["Runner"]).facing:
        game.table = game.table.with_position(game["Runner"], game.table.position(game["Runner"]).but(facing="N"))
    pass_until(game, lambda: "Runner" in game.ready)
    game.do("ann", MoveCommand(piece="Runner", to=edge, press_on=True))
    return game, LeaveMap(unit=game["Runner"].id)


@pytest.mark.parametrize(("profile", "start"), [("Hunter", "C5"), ("Infantry squad", "C3")])
def test_one_that_spends_its_last_point_on_reaching_the_edge_cant_leave(profile, start):
    game, leave = at_the_edge(profile, start, "C1")
    with pytest.raises(Refusal, match="no movement left to leave with"):
        game.do("ann", leave)


@pytest.mark.parametrize(("profile", "start"), [("Hunter", "C4"), ("Infantry squad", "C2")])
def test_one_with_a_point_to_spare_leaves(profile, start):
    game, leave = at_the_edge(profile, start, "C1")
    game.do("ann", leave)
    assert leave.unit not in game.table.pieces
