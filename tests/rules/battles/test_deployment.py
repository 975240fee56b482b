"""Where Deploy for me puts a force."""

import pytest

from rules.actions.maps import PaintMap, PlaceCommand
from rules.battles.deployment import Deploy, Deployment, FinishDeployment
from rules.engine.viewing import view_of
from tests.rules.battles.test_victory import battle
from tests.support.game import actor, person

EDGES = '{ North = "W", South = "E" }'


def coast(middle):
    """The west edge is joined to the rest by its top row alone."""
    return "\n".join(["........."] + [f"{middle}....."] * 8)


def deployed(game):
    for who, side in (("ann", "North"), ("bob", "South")):
        game.do(who, FinishDeployment(side=side))
    return {str(game.table.position(piece).hex) for piece in game.table.pieces.values() if piece.side == "North"}


@pytest.mark.parametrize("objectives", ['["G5"]', "[]"])
@pytest.mark.parametrize(("game", "profile"), [("tactical", "Hunter"), ("stargrunt", "Regular_squad")])
def test_nobody_is_stranded_on_an_island(game, profile, objectives):
    terrain = coast("=w==").replace("=w==", "====", 1)
    pieces = (f"North {profile}", f"North {profile}", f"South {profile}")
    assert deployed(battle(*pieces, game=game, terrain=terrain, edges=EDGES, objectives=objectives)) == {"A1", "B1"}


@pytest.mark.parametrize(("game", "profile"), [("rpg", "Soldier"), ("stargrunt", "Regular_squad")])
def test_dry_ground_comes_before_a_stream(game, profile):
    game = battle(f"North {profile}", f"South {profile}", game=game, terrain=coast("~~~~"), edges=EDGES)
    assert deployed(game) <= {"A1", "B1"}


def test_squads_that_the_dry_ground_cant_hold_wade():
    squads = ["North Regular_squad"] * 3 + ["South Regular_squad"]
    assert deployed(battle(*squads, game="stargrunt", terrain=coast("~~~~"), edges=EDGES)) > {"A1", "B1"}


def test_the_panel_offers_no_island_but_one_can_be_typed():
    game = battle("North Hunter", "South Jäger", terrain=coast("=w==").replace("=w==", "====", 1), edges=EDGES)
    view = view_of(game.table, "ann")
    [deployment] = view.waiting(Deployment).values()
    offered = deployment.answers_for(view, game["Hunter 1"])
    assert {str(order.hexes[0]) for order in offered if isinstance(order, Deploy)} == {"A1", "B1"}
    game.do("ann", PlaceCommand(piece="Hunter 1", hex="B5"))
    assert deployed(game) == {"B5"}


def test_a_piece_whose_planned_hex_is_painted_over_starts_beside_it():
    game = battle("North Hunter", "South Jäger", edges=EDGES)
    game.do("ann", PlaceCommand(piece="Hunter 1", hex="A1"))
    game.do(actor("bob", seconded_by=person("ann")), PaintMap(hexes="A1 A2", terrain="impassable"))
    assert deployed(game) == {"B1"}
