"""The edges of a map, along which sides deploy."""

from typing import Literal, TypeAlias

from rules.map.hex_map import HexMap
from rules.map.hexes import Hex

Edge: TypeAlias = Literal["N", "E", "S", "W"]
DEPTH = 2  # hexes


def zone(hex_map: HexMap, edge: Edge) -> list[Hex]:
    """The hexes along an edge. On a narrow map the strip is thinner, so that opposite ones don't meet."""
    across = hex_map.width if edge in "EW" else hex_map.height
    depth = max(1, min(DEPTH, across // 3))
    return [place for place in hex_map.hexes() if _inland(hex_map, edge, place) < depth]


def _inland(hex_map: HexMap, edge: Edge, place: Hex) -> int:
    column, row = place
    return {"N": row, "E": hex_map.width - 1 - column, "S": hex_map.height - 1 - row, "W": column}[edge]
