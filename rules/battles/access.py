"""Finds the hexes of a deployment zone from which a piece can reach the fight."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush

from rules.core.piece import Piece
from rules.engine.ground.placing import layout
from rules.engine.ruleset import ruleset_of
from rules.engine.state import Table
from rules.map.edges import OPPOSITE, Edge, from_edge, zone
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.step_costs import StepCosts


def shortfalls(table: Table, piece: Piece, edge: Edge) -> Mapping[Hex, int]:
    """For each hex of the zone, by how many hexes a piece that starts there must stop short of the fight.

    The fight is at any objective or, with none, at the far edge.
    """
    objectives = table.battle.objectives if table.battle else ()
    return _shortfalls(layout(table).terrain, ruleset_of(piece).step_costs(table, piece), objectives, edge)


@lru_cache(maxsize=16)  # every tap on a deployment panel plans the whole force again
def _shortfalls(
    hex_map: HexMap, modes: tuple[StepCosts, ...], objectives: tuple[Hex, ...], edge: Edge
) -> Mapping[Hex, int]:
    def to_go(place: Hex) -> int:
        if objectives:
            return max(0, min(map(place.distance, objectives)) - 1)
        return from_edge(hex_map, OPPOSITE[edge], place)

    known: dict[Hex, int] = {}
    for start in zone(hex_map, edge):
        if start not in known:
            known |= _explored(hex_map, modes, start, to_go, known)
    return {place: known[place] for place in zone(hex_map, edge)}


def _explored(
    hex_map: HexMap, modes: Sequence[StepCosts], start: Hex, to_go: Callable[[Hex], int], known: Mapping[Hex, int]
) -> dict[Hex, int]:
    """Hexes that are joined to the start, with the shortfall that they share. It looks no further than it must."""
    queue, seen, least = [(to_go(start), start)], {start}, to_go(start)
    while queue and least:
        left, place = heappop(queue)
        least = min(least, left)
        for other in place.neighbours():
            # Only steps that can be retraced, as a piece can get off a bridge where it can't get on.
            if other not in seen and other in hex_map and _joins(modes, place, other):
                if other in known:
                    return dict.fromkeys(seen, known[other])
                seen.add(other)
                heappush(queue, (to_go(other), other))
    return dict.fromkeys(seen, least)


def _joins(modes: Sequence[StepCosts], place: Hex, other: Hex) -> bool:
    return any(costs.allows(place, other) and costs.allows(other, place) for costs in modes)
