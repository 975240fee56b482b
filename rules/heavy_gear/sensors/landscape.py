"""How the ground and any smoke on it hide things."""

from collections.abc import Callable, Container
from functools import lru_cache, partial
from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.piece import Piece
from rules.engine.ground.placing import layout
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.lines import Blocker, sight

LANDSCAPES, LINES = 8, 4096  # how many are remembered: about 8 MB at most, with the maps


class _Site(NamedTuple):
    """One hex, as it bears on sight."""

    level: int
    bare: int  # its terrain's obscurement
    obscurement: int  # with any smoke
    wading: int  # what its water adds for a vehicle that stands in it


class Landscape:
    """A map with its smoke. It remembers lines, as every change asks about every pair, and few have moved."""

    def __init__(self, rules: HeavyGearRules, hex_map: HexMap, smoke: tuple[Hex, ...], scale: float) -> None:
        self.rules, self.scale = rules, scale
        self.conditions = rules, smoke, scale  # all that tells it from another on the same map
        # Not methods, which would refer back to it, and so leave all that they remember to the garbage collector.
        self._site = lru_cache(LINES)(partial(_survey, rules, hex_map, frozenset(smoke)))
        self.crossing = lru_cache(LINES)(partial(_crossing, hex_map, self._site))

    def metres(self, hexes: int) -> int:
        return round(hexes * self.scale)

    def cover(self, place: Hex, target: Piece | None) -> int:
        """The obscurement of a target's own hex."""
        if isinstance(target, Fighter) and target.obscurement:
            return target.obscurement  # a correction, until it moves
        _, _, own, wading = self._site(place)
        if not isinstance(target, Vehicle):
            return own
        if wading and not (target.hover or target.amphibious):
            own += wading
        return own + self.rules.obscurement.hull_down if target.hull_down else own

    def terrain_obscurement(self, place: Hex) -> int:
        return self._site(place).bare


def _survey(rules: HeavyGearRules, hex_map: HexMap, smoke: Container[Hex], place: Hex) -> _Site:
    obscurement, terrain = rules.obscurement, hex_map.terrain_at(place)
    bare, wading = obscurement.terrain.get(terrain, 0), obscurement.wading[terrain] if hex_map.is_wet(place) else 0
    return _Site(hex_map.level_at(place), bare, bare + obscurement.smoke if place in smoke else bare, wading)


def _crossing(hex_map: HexMap, site: Callable[[Hex], _Site], start: Hex, end: Hex) -> tuple[int, Blocker | None]:
    """Of two lines along a border, the defender gets the better. Only hexes level with the higher end count."""
    candidates, blocker = sight(hex_map, start, end)
    level = max(site(start).level, site(end).level)
    most = 0
    for hexes in candidates:
        obscured = 0
        for height, _, obscurement, _ in map(site, hexes):
            if height == level:
                obscured += obscurement
        most = max(most, obscured)
    return most, blocker


_landscape = lru_cache(LANDSCAPES)(Landscape)


@memoised
def landscape_of(table: Table) -> Landscape:
    """In space, ranges count the map's hexes, however wide those are."""
    rules, hex_map = rules_of(table), layout(table).terrain
    return _landscape(rules, hex_map, battlefield(table).smoke, rules.hex.metres if hex_map.space else table.scale)
