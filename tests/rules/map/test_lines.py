import math
from itertools import pairwise, product

import pytest
from hypothesis import given, settings

from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.lines import lines, sight
from rules.map.names import parse_waypoints
from tests.rules.map.maps import drawn, maps

FIELD = HexMap.blank(20, 20)


def between(ends):
    return {" ".join(map(str, line)) for line in lines(FIELD, *parse_waypoints(ends))}


def blocker(hex_map, ends, **options):
    return sight(hex_map, *parse_waypoints(ends), **options).blocker


def test_the_border_examples():
    assert between("A1 C1") == {"B1"}
    assert between("A2 C2") == {"B1", "B2"}
    assert between("A2 E2") == {"B1 C2 D1", "B2 C2 D2"}
    assert between("A1 A2") == between("A1 A1") == {""}


@pytest.mark.parametrize("start", [Hex(10, 10), Hex(9, 10)])
def test_lines_are_equal_steps_nudged_left_and_right(start):
    def centre(place):
        return complex(1.5 * place.column, math.sqrt(3) * (place.row + place.column % 2 / 2))

    def hex_at(point):
        guess = Hex(round(point.real / 1.5), round(point.imag / math.sqrt(3)))
        return min(guess.within(1), key=lambda place: abs(centre(place) - point))

    for end in start.within(8):
        steps, span = start.distance(end), centre(end) - centre(start)
        expected = {
            tuple(hex_at(centre(start) + span * (step / steps + nudge)) for step in range(1, steps))
            for nudge in (1e-6j, -1e-6j)
        }
        assert set(lines(FIELD, start, end)) == expected


@settings(max_examples=25)
@given(maps(largest=6))
def test_a_blocked_line_is_blocked_both_ways(hex_map):
    for a, b in product(hex_map.hexes(), repeat=2):
        there, back = sight(hex_map, a, b), sight(hex_map, b, a)
        assert bool(there.blocker) == bool(back.blocker)
        assert there.lines
        assert {line[::-1] for line in there.lines} == set(back.lines)
        assert all(near.distance(far) <= 1 for line in there.lines for near, far in pairwise((a, *line, b)))


@pytest.mark.parametrize(
    ("levels", "reason"),
    [("2010", "dead zone"), ("2100", None), ("0010", "high ground"), ("1111", None), ("1001", None)],
)
def test_levels(levels, reason):
    found = blocker(drawn(list("...."), levels=list(levels)), "A1 A4")
    assert (found and found.reason) == reason
    assert not found or str(found).startswith("A3")


def test_only_impassable_terrain_blocks():
    assert not blocker(drawn(list(".jdw.")), "A1 A5")
    assert str(blocker(drawn(list(".x.")), "A1 A3")) == "A2, which is impassable"


def test_either_line_blocks():
    assert blocker(drawn([".x.", "..."]), "A2 C2")
    assert blocker(drawn(["...", ".x."]), "A2 C2")


def test_a_wall_blocks_until_breached():
    walled = drawn(list("..."), walls={"brick": ["A2-A3"]})
    assert str(blocker(walled, "A3 A1")) == "the wall between A3 and A2"
    assert not blocker(walled, "A1 A2")
    assert not blocker(walled, "A3 A1", breached=set(walled.walls))
