"""Straight lines from hex to hex, and what blocks sight along them."""

from collections.abc import Container, Iterator
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple, TypeAlias

from rules.map.hex_map import HexMap
from rules.map.hexes import Hex, Hexside, hexside
from rules.map.terrain import Terrain

Between: TypeAlias = tuple[Hex, ...]
_IMPASSABLE = Terrain.IMPASSABLE  # an enum's member is slow to look up


class Blocker(NamedTuple):
    """What stops a line. As text, it is a phrase to follow "blocked by"."""

    reason: Literal["high ground", "dead zone", "impassable", "wall", "crest", "woods", "buildings", "smoke"]
    hex: Hex
    beyond: Hex | None = None  # a wall stands between `hex` and this

    def __str__(self) -> str:
        match self.reason:
            case "high ground":
                return f"{self.hex}, which is higher than both ends"
            case "dead zone":
                return f"{self.hex}, which is higher than the end beside it (a dead zone)"
            case "impassable":
                return f"{self.hex}, which is impassable"
            case "wall":
                return f"the wall between {self.hex} and {self.beyond}"
            case "crest" | "woods" | "buildings" | "smoke":
                return f"the {self.reason} in {self.hex}"


class Sight(NamedTuple):
    """The one or two lines between two hexes, and what blocks either of them."""

    lines: tuple[Between, ...]
    blocker: Blocker | None


def lines(hex_map: HexMap, start: Hex, end: Hex) -> tuple[Between, ...]:
    """The hexes between, in order from `start`: one line, or two if a step lands on a border.

    A line that leaves the map is left out, which never leaves none.
    """
    found = straight(start, end)
    if start.row == end.row and len(found) > 1:  # it may run along the top or bottom edge
        return tuple(line for line in found if all(place in hex_map for place in line))
    return found


@lru_cache(maxsize=8192)  # about 2.5 MB, which every map shares
def straight(start: Hex, end: Hex) -> tuple[Between, ...]:
    """The one or two lines between two hexes, whether or not a map holds them."""
    column, half_row = start.column, start.half_row
    shapes = _shapes(end.column - column, end.half_row - half_row)
    return tuple(tuple([_hex_at(column + across, half_row + down) for across, down in shape]) for shape in shapes)


def sight(hex_map: HexMap, start: Hex, end: Hex, breached: Container[Hexside] = ()) -> Sight:
    """Sight as vehicles and characters have it. Walls on `breached` hexsides don't block."""
    candidates = lines(hex_map, start, end)
    for between in candidates:
        blocker = _blocking_hex(hex_map, start, between, end) or blocking_wall(hex_map, start, between, end, breached)
        if blocker:
            return Sight(candidates, blocker)
    return Sight(candidates, None)


def blocking_wall(
    hex_map: HexMap, start: Hex, between: Between, end: Hex, breached: Container[Hexside] = ()
) -> Blocker | None:
    """The first wall that one line crosses."""
    if hex_map.walls:
        for near, far in pairwise((start, *between, end)):
            if hex_map.wall_between(near, far) and hexside(near, far) not in breached:
                return Blocker("wall", near, far)
    return None


def _blocking_hex(hex_map: HexMap, start: Hex, between: Between, end: Hex) -> Blocker | None:
    levels, terrain = hex_map.levels, hex_map.terrain
    start_level, end_level = hex_map.level_at(start), hex_map.level_at(end)
    for place in between:
        column, row = place
        level = levels[row][column]
        if terrain[row][column] is _IMPASSABLE:
            return Blocker("impassable", place)
        if level > start_level and level > end_level:
            return Blocker("high ground", place)
        if (level > start_level and place == between[0]) or (level > end_level and place == between[-1]):
            return Blocker("dead zone", place)
    return None


@cache
def _hex_at(column: int, half_row: int) -> Hex:
    return Hex(column, half_row // 2)


@lru_cache(maxsize=1024)  # every line of up to 17 hexes
def _shapes(across: int, down: int) -> tuple[tuple[tuple[int, int], ...], ...]:
    """A line's hexes, in columns and half rows from its start. Where it runs along borders, each way round them."""
    steps = max(abs(across), (abs(across) + abs(down)) // 2)
    # Any such line mixes steps in two neighbouring directions. After each step, only the number taken in the second
    # direction needs rounding, and a border is exactly a half.
    east, south = (1 if across >= 0 else -1), (1 if down >= 0 else -1)
    if abs(across) == steps:
        drift_across, drift_down, drifts = 0, -2 * south, (steps - abs(down)) // 2
    else:
        drift_across, drift_down, drifts = -east, south, steps - abs(across)

    def walk(half: int) -> Iterator[tuple[int, int]]:
        for step in range(1, steps):
            drifted = (2 * step * drifts + half) // (2 * steps)
            yield step * east + drifted * drift_across, step * south + drifted * drift_down

    one, other = tuple(walk(steps)), tuple(walk(steps - 1))
    return (one,) if one == other else (one, other)
