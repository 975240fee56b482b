import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.core.refusals import Refusal
from rules.map.generating import LANDS, generate
from rules.map.hexes import Hex
from rules.map.terrain import Terrain
from tests.rules.map.maps import MODES, step_costs


def crossable(hex_map, mode, starts, arrived):
    cost = step_costs(hex_map, mode).step_cost
    found = {place for place in starts if cost(place, place)}
    frontier = list(found)
    for place in frontier:
        onward = [other for other in hex_map.neighbours(place) if other not in found and cost(place, other)]
        found.update(onward)
        frontier += onward
    return any(map(arrived, found))


def assert_fair_and_crossable(hex_map):
    width, height = hex_map.width, hex_map.height

    def opposite(place):
        jutting = width % 2 and place.column % 2
        return Hex(width - 1 - place.column, height - 1 - place.row - jutting)

    for place in hex_map.hexes():
        other = opposite(place)
        expected = (hex_map.terrain_at(other), hex_map.level_at(other)) if other in hex_map else (Terrain.CLEAR, 0)
        assert (hex_map.terrain_at(place), hex_map.level_at(place)) == expected
    assert all(hex_map.road_between(opposite(a), opposite(b)) for a, b in hex_map.roads)
    assert all(hex_map.wall_between(opposite(a), opposite(b)) for a, b in hex_map.walls)
    for mode in MODES:
        assert crossable(hex_map, mode, [Hex(0, row) for row in range(height)], lambda h: h.column == width - 1)
        assert crossable(hex_map, mode, [Hex(column, 0) for column in range(width)], lambda h: h.row == height - 1)


@settings(max_examples=50)
@given(
    st.sampled_from([land for land in LANDS if land != "space"]),
    st.text(max_size=4),
    st.integers(2, 21),
    st.integers(2, 16),
)
@example("river", "wide", 100, 100)
@example("river", "narrow", 2, 40)
def test_land_is_fair_and_crossable(land, seed, width, height):
    assert_fair_and_crossable(generate(land, seed, width, height))


@pytest.mark.parametrize(
    ("land", "terrain"), [("forest", "woodland"), ("desert", "sand"), ("river", "water"), ("town", "urban")]
)
def test_land_is_what_it_is_called(land, terrain):
    hex_map = generate(land, "oak")
    assert (hex_map.width, hex_map.height) == (20, 15)
    assert sum(terrain in hex_map.terrain_at(place) for place in hex_map.hexes()) >= 15


def test_the_seed_decides_the_ground():
    assert generate("plains", "oak") == generate("plains", "oak")
    assert generate("plains", "oak").terrain == generate("plains", " Oak").terrain != generate("plains", "ash").terrain


@pytest.mark.parametrize("size", [(101, 5), (5, 0), (1, 5)])
def test_sizes_that_are_refused(size):
    with pytest.raises(Refusal):
        generate("plains", "oak", *size)
