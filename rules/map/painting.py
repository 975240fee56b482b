"""Changes to a map. Each returns a new one, or refuses."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

import data
from rules.core.refusals import Refusal
from rules.core.text import pick
from rules.map.hex_map import HexMap, check_level
from rules.map.hexes import Hex, Hexside, hexside
from rules.map.lines import lines
from rules.map.names import excerpt
from rules.map.terrain import Terrain

STRUCTURES = tuple(data.load("house_rules/stargrunt")["stargrunt"]["structures"])  # the names of what a wall can be


def paint(
    hex_map: HexMap, hexes: Collection[Hex], *, terrain: Terrain | None = None, level: int | None = None
) -> HexMap:
    """Give the hexes a terrain, a level or both."""
    hex_map.require(*hexes)
    terrains, levels = [list(row) for row in hex_map.terrain], [list(row) for row in hex_map.levels]
    for place in hexes:
        if terrain is not None:
            terrains[place.row][place.column] = terrain
        if level is not None:
            check_level(level, place)
            levels[place.row][place.column] = level
    return replace(hex_map, terrain=tuple(map(tuple, terrains)), levels=tuple(map(tuple, levels)))


def add_road(hex_map: HexMap, waypoints: Sequence[Hex]) -> HexMap:
    """Lay a road that runs straight from each waypoint to the next."""
    hex_map.require(*waypoints)
    route = list(waypoints[:1])
    for start, end in pairwise(waypoints):
        if start != end:
            route += [*lines(hex_map, start, end)[0], end]
    return replace(hex_map, roads=hex_map.roads.union(hexsides_along(hex_map, route, "road")))


def remove_roads(hex_map: HexMap, hexes: Collection[Hex]) -> HexMap:
    """Take away every road into these hexes."""
    hex_map.require(*hexes)
    cleared = set(hexes)
    return replace(hex_map, roads=frozenset(side for side in hex_map.roads if cleared.isdisjoint(side)))


def set_walls(hex_map: HexMap, hexes: Sequence[Hex], structure: str | None) -> HexMap:
    """Put a wall between the first hex and the second, the third and the fourth, and so on. None removes them."""
    if len(hexes) % 2:
        raise Refusal(f"A wall stands between two hexes, and {hexes[-1]} has no partner. Type pairs, such as E1-E2.")
    pairs = zip(hexes[::2], hexes[1::2], strict=True)
    sides = {side for pair in pairs for side in hexsides_along(hex_map, pair, "wall")}
    if structure is None:
        return replace(hex_map, walls={side: kind for side, kind in hex_map.walls.items() if side not in sides})
    return replace(hex_map, walls={**hex_map.walls, **dict.fromkeys(sorted(sides), parse_structure(structure))})


def parse_structure(text: str) -> str:
    """What a wall is made of."""
    return pick(excerpt(text), STRUCTURES, "kind of wall")


def hexsides_along(hex_map: HexMap, hexes: Sequence[Hex], what: str) -> list[Hexside]:
    """The hexsides from each hex to the next, which must be its neighbour."""
    hex_map.require(*hexes)
    if len(hexes) < 2:
        raise Refusal(f"A {what} needs two hexes{f', and {hexes[0]} is only one' if hexes else ''}.")
    for a, b in pairwise(hexes):
        if a.distance(b) != 1:
            raise Refusal(f"A {what} can't lie between {a} and {b}, as they aren't neighbours.")
    return [hexside(a, b) for a, b in pairwise(hexes)]
