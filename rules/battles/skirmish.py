"""Generates a map and its objectives, of a size to suit the forces. The same seed word always gives the same ones."""

from collections.abc import Mapping
from typing import Any

from rules.core.refusals import Refusal
from rules.map.draft import Draft
from rules.map.generating import generate
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.terrain import WATERS, Terrain
from rules.roster.forces import MAX_POINTS
from rules.roster.picking import drawn

MIN_POINTS = 750


def generated(recipe: Mapping[str, Any], forces: Mapping[str, int], seed: str, points: int | None) -> dict[str, object]:
    """A scenario's map, objectives and forces, from the [generated] table of its file. `points` replace its own."""
    if points is not None and not MIN_POINTS <= points <= MAX_POINTS:
        raise Refusal(f"A skirmish is of {MIN_POINTS:,} to {MAX_POINTS:,} points a side, not {points:,}.")
    forces = {side: points or usual for side, usual in forces.items()}
    width, height = next(size["hexes"] for size in recipe["sizes"] if max(forces.values()) <= size["points"])
    land = recipe["lands"][drawn(len(recipe["lands"]), f"land:{seed}")]
    return {
        "map": {"land": land, "width": width, "height": height},
        "objectives": [str(place) for place in _objectives(generate(land, seed, width, height))],
        "forces": forces,
    }


def _objectives(hex_map: HexMap) -> list[Hex]:
    """On dry ground along the middle line, in pairs that are half a turn apart. The very centre is its own pair."""
    draft = Draft(hex_map.width, hex_map.height, "")
    dry = [place for place in draft.hexes if hex_map.terrain_at(place) not in {*WATERS, Terrain.IMPASSABLE}]
    sites = [min(dry, key=Hex(draft.centre.column, row).distance) for row in (draft.centre.row, hex_map.height // 6)]
    return sorted({place for site in sites for place in (site, draft.twin(site))})
