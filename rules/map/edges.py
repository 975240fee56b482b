"""The edges of a map, along which sides deploy."""

from typing import Literal, TypeAlias

from rules.map.hex_map import HexMap
from rules.map.hexes import Hex

Edge: TypeAlias = Literal["N", "E", "S", "W"]
DEPTH = 2  # hexes
OPPOSITE: dict[Edge, Edge] = {"W": "E", "E": "W", "N": "S", "S": "N"}


def zone(hex_map: HexMap, edge: Edge) -> list[Hex]:
    """The hexes along an edge. On a narrow map the strip is thinner, so that opposite ones don't meet."""
    across = hex_map.width if edge in "EW" else hex_map.height
    depth = max(1, min(DEPTH, across // 3))
    near = range(depth) if edge in "NW" else range(across - depth, across)
    columns, rows = (near, range(hex_map.height)) if edge in "EW" else (range(hex_map.width), near)
    return [Hex(column, row) for row in rows for column in columns]


def from_edge(hex_map: HexMap, edge: Edge, place: Hex) -> int:
    """How many rows or columns lie between the hex and the edge."""
    column, row = place
    return {"N": row, "E": hex_map.width - 1 - column, "S": hex_map.height - 1 - row, "W": column}[edge]


def rim(hex_map: HexMap, edge: Edge) -> list[Hex]:
    """The outermost hexes along an edge."""
    return [place for place in zone(hex_map, edge) if not from_edge(hex_map, edge, place)]
