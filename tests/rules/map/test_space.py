import pytest

from rules.core.refusals import Refusal
from rules.map import painting, toml_file
from rules.map.draft import twin
from rules.map.edges import zone
from rules.map.generating import generate
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.terrain import parse_terrain

A1, A2 = Hex(0, 0), Hex(0, 1)


@pytest.mark.parametrize("seed", ["oak", "ash", "elm"])
def test_generated_space_is_fair_and_has_no_rock_where_pieces_deploy(seed):
    sky = generate("space", seed)
    assert (sky.space, sky.scale, sky.roads) == (True, 500, frozenset())
    assert {str(sky.terrain_at(place)) for place in sky.hexes()} == {"clear", "dust", "debris", "impassable"}
    assert all(sky.terrain_at(place) == sky.terrain_at(twin(sky, place)) for place in sky.hexes())
    assert all(sky.terrain_at(place) != "impassable" for edge in "NESW" for place in zone(sky, edge))


@pytest.mark.parametrize(
    ("keys", "space"),
    [
        ({"terrain": ". : * x"}, True),
        ({"terrain": ". x"}, False),
        ({"terrain": ". x", "space": True}, True),
        ({"terrain": ". x", "space": "on"}, True),
    ],
)
def test_a_file_is_in_space_if_it_says_so_or_has_dust(keys, space):
    read = toml_file.read_table(keys)
    assert (read.space, read.scale) == (space, 500 if space else None)
    assert toml_file.read(toml_file.write(read)) == read
    assert HexMap.from_json(read.to_json()).space == space


@pytest.mark.parametrize(
    ("keys", "says"),
    [
        ({"terrain": ": w"}, "B1 would be woodland, and this map is in space"),
        ({"terrain": ". *", "space": False}, "B1 would be debris, and that is only for space"),
        ({"terrain": ": .", "levels": "0 1"}, "no levels, roads or walls"),
        ({"terrain": ": .", "roads": ["A1 B1"]}, "no levels, roads or walls"),
        ({"terrain": ": .", "space": "deep"}, "must be true or false"),
    ],
)
def test_ground_and_space_dont_mix(keys, says):
    with pytest.raises(Refusal, match=says):
        toml_file.read_table(keys)


def test_a_painted_map_stays_in_space():
    painted = painting.paint(toml_file.read_table({"terrain": ":\n."}), [A1], terrain=parse_terrain("rock"))
    assert (painted.space, painted.terrain_at(A1), painted.terrain_at(A2)) == (True, "impassable", "clear")
