"""What a MegaMek walker could cross on a board, ours can on its map, and what it couldn't, ours can't."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.models.state import Table
from rules.heavy_gear.movement.terrain import costs_on_foot
from rules.map import megamek
from rules.map.layout import Layout
from rules.map.names import parse_hex, parse_waypoints


def board(levels, **terrain):
    lines = [
        f'hex {x:02}{y:02} {level} "{terrain.get(f"{chr(64 + x)}{y}", "")}" ""'
        for y, row in enumerate(levels, start=1)
        for x, level in enumerate(row, start=1)
    ]
    return megamek.read("\n".join([f"size {len(levels[0])} {len(levels)}", *lines]), "Board")


def assert_crossed_alike(levels):
    """MegaMek's walkers climb two levels in a step."""
    hex_map, _ = board(levels)
    for place in hex_map.hexes():
        for other in hex_map.neighbours(place):
            could = abs(levels[place.row][place.column] - levels[other.row][other.column]) <= 2
            assert costs_on_foot(Table(map=Layout(terrain=hex_map))).allows(place, other) == could, (place, other)
    return hex_map


@pytest.mark.parametrize("foot", range(-4, 4))
@pytest.mark.parametrize("rise", range(5))
def test_two_levels_are_a_slope_and_three_a_cliff_at_any_height(foot, rise):
    assert not assert_crossed_alike([[foot, foot + rise]]).walls


def test_a_ledge_needs_no_wall():
    assert not assert_crossed_alike([[0, 4, -1, 1], [1, 0, 1, 4]]).walls


def test_a_plateau_above_a_cliff_stays_flat():
    assert board([[1, 1, 1, 1, 4, 4, 4]])[0].levels == ((1, 1, 1, 1, 3, 3, 3),)


@settings(max_examples=60)
@given(st.lists(st.lists(st.integers(-3, 6), min_size=6, max_size=6), min_size=1, max_size=6))
def test_any_ground_is_crossed_alike(levels):
    assert_crossed_alike(levels)


def test_a_cliff_that_no_levels_can_show_is_a_wall():
    # Two cliffs climb from 0 to 6, and so do three slopes. Ours would be 4 levels, and 3.
    levels = [[2, 2, 4], [0, 3, 6]]
    assert len(assert_crossed_alike(levels).walls) == 1
    assert "Walls stand in for cliffs" in board(levels)[1][1]


def test_ice_bears_a_walker():
    hex_map, notes = board([[0, 0, 0]], B1="water:2;ice:1", C1="water:2")
    assert (hex_map.terrain, notes) == ((("clear", "clear", "deep water"),), ())


@pytest.mark.parametrize("deck", [1, 3, 6])
def test_a_road_under_a_bridge_and_the_bridge_both_go_through(deck):
    crossing = f"road:1:9;bridge:1:36;bridge_elev:{deck}"  # north to south, under north-west to south-east
    levels = [[0, 0, 0], [deck, 0, 0], [0, 0, deck]]
    hex_map, notes = board(levels, B1="road:1:8", B2=crossing, B3="road:1:1", A2="road:1:4", C3="road:1:32")
    for end in parse_waypoints("B1 B3 A2 C3"):
        assert hex_map.road_between(end, parse_hex("B2"))
        assert costs_on_foot(Table(map=Layout(terrain=hex_map))).allows(end, parse_hex("B2"))
    assert "a road meets the bridge above it in B2" in notes[-1]
