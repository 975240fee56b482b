"""Picks hexes along an edge for pieces that deploy or arrive, from which they can reach the fight."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from heapq import heappop, heappush
from zlib import crc32

from rules.core.piece import Piece
from rules.engine.ground.placing import free_hex, layout, objection, standing
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.models.state import Table
from rules.map.bearings import facing_toward
from rules.map.edges import OPPOSITE, Edge, from_edge, zone
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.step_costs import StepCosts

SCATTER = 4  # hexes by which a place that is picked for a player may be worse than the best


def deploying(table: Table, piece: Piece, edge: Edge) -> Position:
    """A place in the edge's zone, toward its middle."""
    return _facing_in(table, piece, best_hex(table, piece, edge, _scattered(table, piece, edge)))


def entering(table: Table, piece: Piece, edge: Edge) -> Position:
    """A place on the very edge or, if the enemy has left no room, as near as may be."""
    hexes = sorted(_scattered(table, piece, edge), key=lambda place: from_edge(layout(table).terrain, edge, place))
    place = best_hex(table, piece, edge, hexes)
    return _facing_in(table, piece, free_hex(table, piece, place) if objection(table, piece, place) else place)


def best_hex(table: Table, piece: Piece, edge: Edge, hexes: Sequence[Hex]) -> Hex:
    """The first of the zone's hexes that will take the piece, and if possible leads to the fight, is dry and empty."""
    taken = {at.hex for other, at in standing(table) if other.id != piece.id}
    short, hex_map = shortfalls(table, piece, edge), layout(table).terrain
    ranked = sorted(hexes, key=lambda place: (short[place], hex_map.is_wet(place), place in taken))
    return next((place for place in ranked if not objection(table, piece, place)), ranked[0])


def _scattered(table: Table, piece: Piece, edge: Edge) -> list[Hex]:
    """Not quite the same every time, or the enemy would know it by heart."""
    strip, middle = zone(layout(table).terrain, edge), layout(table).terrain.middle
    return sorted(strip, key=lambda at: at.distance(middle) + crc32(f"{piece.id}{at}".encode()) % SCATTER)


def _facing_in(table: Table, piece: Piece, place: Hex) -> Position:
    return Position(hex=place, facing=facing_toward(place, layout(table).terrain.middle) if piece.driven else None)


def shortfalls(table: Table, piece: Piece, edge: Edge) -> Mapping[Hex, int]:
    """For each hex of the zone, by how many hexes a piece that starts there must stop short of the fight.

    The fight is at any objective or, with none, at the far edge.
    """
    return _shortfalls(layout(table).terrain, ruleset_of(piece).step_costs(table, piece), table.objectives, edge)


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
