import pickle

import pytest
from hypothesis import given, settings

from rules.core.refusals import Refusal
from rules.map.hex_map import HexMap
from rules.map.names import parse_area, parse_hex, parse_waypoints
from rules.map.painting import add_road, paint, remove_roads, set_walls
from rules.map.terrain import Terrain, parse_terrain
from tests.rules.map.maps import drawn, maps

FIELD = HexMap.blank(3, 3)


@settings(max_examples=25)
@given(maps())
def test_a_stored_map_comes_back_the_same(hex_map):
    assert vars(HexMap.from_json(hex_map.to_json())).items() <= vars(hex_map).items()
    assert {pickle.loads(pickle.dumps(hex_map)), HexMap.from_json(hex_map.to_json())} == {hex_map}


def test_painting_leaves_the_old_map_alone():
    painted = paint(FIELD, parse_area("B1-C2"), terrain=Terrain.SAND, level=1)
    assert painted == drawn([".ss", ".ss", "..."], levels=["011", "011", "000"]) != FIELD
    assert paint(painted, parse_area("A1-C3"), terrain=Terrain.CLEAR, level=0).id == FIELD.id


def test_a_road_runs_straight_between_waypoints():
    paved = add_road(FIELD, parse_waypoints("A1 A3"))
    assert paved == drawn(["..."] * 3, roads=["A3 A2 A1"])
    assert paved.has_road(parse_hex("A2"))
    assert remove_roads(paved, parse_area("A2")) == FIELD


def test_walls_go_between_pairs():
    walled = set_walls(FIELD, parse_waypoints("A1-A2 B1-B2"), "Brick")
    assert walled == drawn(["..."] * 3, walls={"brick": ["A2-A1", "B1-B2"]})
    assert set_walls(walled, parse_waypoints("A2-A1 B2-B1"), None) == FIELD


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda: paint(FIELD, parse_area("D1"), level=1), "D1 is off the map"),
        (lambda: paint(FIELD, parse_area("A1"), level=100), "level of A1"),
        (lambda: add_road(FIELD, parse_waypoints("A1")), "needs two hexes"),
        (lambda: set_walls(FIELD, parse_waypoints("A1-A3"), "brick"), "aren't neighbours"),
        (lambda: set_walls(FIELD, parse_waypoints("A1"), "brick"), "no partner"),
        (lambda: set_walls(FIELD, parse_waypoints("A1-A2"), "cheese"), "no kind of wall called “cheese”"),
    ],
)
def test_a_bad_change_names_the_cause(change, cause):
    with pytest.raises(Refusal, match=cause):
        change()


def test_terrain_as_typed():
    typed = ["W", "wood", "Water", "deep-water", "dense"]
    assert list(map(parse_terrain, typed)) == ["woodland", "woodland", "water", "deep water", "dense urban"]
