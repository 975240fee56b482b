"""Generates a map and two even forces. The same seed word and points always give the same ones."""

import hashlib
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar

from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.engine.house_rules import STOCK_RULES
from rules.engine.ruleset import strength
from rules.map.draft import Draft
from rules.map.generating import generate
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.terrain import WATERS, Terrain
from rules.roster.building import build_pieces
from rules.roster.rows import Place, RosterRow

MIN_POINTS, USUAL_POINTS, MAX_POINTS = 750, 2500, 10_000
_DRAWS = 300  # forces for each side, from which a pair is chosen
_NEAR, _EVEN = 0.04, 0.02  # how far a force should be from the points asked, and from the other, as shares of them

T = TypeVar("T")


class Unit(NamedTuple):
    """A stock vehicle and the level of its crew."""

    profile: str
    crew: str


def generated(recipe: Mapping[str, Any], seed: str, points: int | None) -> dict[str, object]:
    """A scenario's map, objectives and pieces, from the [generated] table of its file."""
    points = USUAL_POINTS if points is None else points
    if not MIN_POINTS <= points <= MAX_POINTS:
        raise Refusal(f"A skirmish is of {MIN_POINTS:,} to {MAX_POINTS:,} points a side, not {points:,}.")
    width, height = next(size["hexes"] for size in recipe["sizes"] if points <= size["points"])
    land = _choose(recipe["lands"], f"land:{seed}")
    return {
        "map": {"land": land, "width": width, "height": height},
        "objectives": [str(place) for place in _objectives(generate(land, seed, width, height))],
        "piece": [
            {"name": f"{unit.profile} {number}", "side": side, **unit._asdict()}  # so that no two tokens match
            for side, force in _forces(recipe, seed, points).items()
            for number, unit in enumerate(force, 1)
        ],
    }


def _choose(options: Sequence[T], purpose: str) -> T:
    return options[int.from_bytes(hashlib.shake_256(purpose.encode()).digest(4)) % len(options)]


def _objectives(hex_map: HexMap) -> list[Hex]:
    """On dry ground along the middle line, in pairs that are half a turn apart. The very centre is its own pair."""
    draft = Draft(hex_map.width, hex_map.height, "")
    dry = [place for place in draft.hexes if hex_map.terrain_at(place) not in {*WATERS, Terrain.IMPASSABLE}]
    sites = [min(dry, key=Hex(draft.centre.column, row).distance) for row in (draft.centre.row, hex_map.height // 6)]
    return sorted({place for site in sites for place in (site, draft.twin(site))})


def _forces(recipe: Mapping[str, Any], seed: str, points: int) -> dict[Side, list[Unit]]:
    """The first pair drawn that is near enough to the points and to each other, or else the nearest."""
    sides = list(recipe["armies"])
    first, second = (
        {_worth(*force): force for force in (_draw(recipe, side, points, f"{n}:{seed}") for n in range(_DRAWS))}
        for side in sides
    )

    def misfit(pair: tuple[int, int]) -> float:
        a, b = pair
        return max(points, abs(a - points) / _NEAR, abs(b - points) / _NEAR, abs(a - b) / _EVEN)

    a, b = min(((a, b) for a in first for b in second), key=misfit)
    return dict(zip(sides, (first[a], second[b]), strict=True))


def _draw(recipe: Mapping[str, Any], side: Side, points: int, seed: str) -> list[Unit]:
    """A leader, others for as long as they fit, and perhaps a recruit to make up the points."""
    profiles = [profile for profile, weight in recipe["armies"][side].items() for _ in range(weight)]
    crews, force = recipe["crews"], list[Unit]()

    def add(levels: Sequence[str]) -> bool:
        left = points * (1 + _NEAR) - _worth(*force)
        units = (Unit(profile, crew) for profile in profiles for crew in levels)
        if affordable := [unit for unit in units if _threat(unit) <= left]:
            force.append(_choose(affordable, f"{side}:{len(force)}:{seed}"))
        return bool(affordable)

    add(crews["leader"])
    while add(crews["others"]):
        pass
    add(crews["recruit"])
    return force


def _worth(*units: Unit) -> int:
    return sum(map(_threat, units))


@cache
def _threat(unit: Unit) -> int:
    [recruit] = build_pieces(STOCK_RULES, [RosterRow(Place(unit.profile, "key"), unit._asdict())])
    return strength(STOCK_RULES, recruit.piece)
