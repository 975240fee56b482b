"""Land that a scenario leaves to chance is made to fit it."""

import pytest

from rules.battles import scenario_file
from rules.core.refusals import Refusal
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.models.state import Table
from rules.map.draft import twin
from rules.map.generating import generate
from rules.map.layout import Layout
from rules.map.search import connected
from rules.map.terrain import Terrain

HEXES, OBJECTIVES = ["J8", "K3", "I12", "C5"], ["K7", "J11", "L5"]


def read(seed, game="tactical", profile="Hunter", **land):
    pieces = [{"profile": profile, "side": side, "hex": at} for side, at in zip("NSNS", HEXES, strict=True)]
    return scenario_file.read_table({"game": game, "objectives": OBJECTIVES, "map": land, "piece": pieces}, seed)


@pytest.mark.parametrize("land", ["river", "forest", "desert", "town"])
@pytest.mark.parametrize(("game", "profile"), [("tactical", "Hunter"), ("stargrunt", "Regular APC")])
def test_every_piece_stands_on_dry_ground_and_can_reach_every_objective(land, game, profile):
    for seed in "abcdef":
        scenario = read(seed, game, profile, land=land)
        hex_map, piece = scenario.map, scenario.pieces[0].piece
        costs, *_ = ruleset_of(piece).step_costs(Table(map=Layout(terrain=hex_map)), piece)
        starts = [recruit.position.hex for recruit in scenario.pieces]
        assert not any(map(hex_map.is_wet, [*starts, *scenario.objectives]))
        assert all(connected(costs, start, goal) for start in starts for goal in scenario.objectives)
        assert all(hex_map.terrain_at(at) == hex_map.terrain_at(twin(hex_map, at)) for at in hex_map.hexes())


def test_land_that_fits_already_is_left_alone():
    assert read("a", land="plains").map.terrain == generate("plains", "a").terrain


def test_land_with_a_seed_is_the_authors_own():
    river = generate("river", "a")
    place = next(at for at in river.hexes() if river.is_wet(at) and river.terrain_at(at) is Terrain.WATER)
    pieces = [{"profile": "Hunter", "side": "N", "hex": str(place)}, {"profile": "Hunter", "side": "S"}]
    with pytest.raises(Refusal, match="would flood it"):
        scenario_file.read_table({"game": "tactical", "map": {"land": "river", "seed": "a"}, "piece": pieces}, "b")
