"""How the ground and any smoke on it hide things."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.piece import Piece
from rules.engine.ground.placing import layout
from rules.engine.state import Table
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
    obscurement: int
    wading: int  # what its water adds for a vehicle that stands in it


class Landscape:
    """A map with its smoke. It remembers lines, as every change asks about every pair, and few have moved."""

    def __init__(self, rules: HeavyGearRules, hex_map: HexMap, smoke: tuple[Hex, ...], scale: float) -> None:
        self._map, self._smoke, self.scale = hex_map, frozenset(smoke), scale
        self.rules, self._obscurement = rules, rules.obscurement
        self.conditions = rules, smoke, scale  # all that tells it from another on the same map
        self.crossing, self._site = lru_cache(LINES)(self._crossing), lru_cache(LINES)(self._survey)

    def metres(self, hexes: int) -> int:
        return round(hexes * self.scale)

    def cover(self, place: Hex, target: Piece | None) -> int:
        """The obscurement of a target's own hex."""
        if isinstance(target, Fighter) and target.obscurement:
            return target.obscurement  # a correction, until it moves
        _, own, wading = self._site(place)
        if not isinstance(target, Vehicle):
            return own
        if wading and not (target.hover or target.amphibious):
            own += wading
        return own + self._obscurement.hull_down if target.hull_down else own

    def _crossing(self, start: Hex, end: Hex) -> tuple[int, Blocker | None]:
        """Of two lines along a border, the defender gets the better. Only hexes level with the higher end count."""
        candidates, blocker = sight(self._map, start, end)
        level = max(self._site(start).level, self._site(end).level)
        sums = [sum([it.obscurement for it in map(self._site, hexes) if it.level == level]) for hexes in candidates]
        return max(sums), blocker

    def terrain_obscurement(self, place: Hex) -> int:
        return self._obscurement.terrain.get(self._map.terrain_at(place), 0)

    def _survey(self, place: Hex) -> _Site:
        hex_map, smoke = self._map, self._obscurement.smoke if place in self._smoke else 0
        wading = self._obscurement.wading[hex_map.terrain_at(place)] if hex_map.is_wet(place) else 0
        return _Site(hex_map.level_at(place), self.terrain_obscurement(place) + smoke, wading)


_landscape = lru_cache(LANDSCAPES)(Landscape)


@memoised
def landscape_of(table: Table) -> Landscape:
    """In space, ranges count the map's hexes, however wide those are."""
    rules, hex_map = rules_of(table), layout(table).terrain
    return _landscape(rules, hex_map, battlefield(table).smoke, rules.hex.metres if hex_map.space else table.scale)
