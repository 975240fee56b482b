"""A map being generated. Every change is made twice, half a turn apart, so that opposite edges get the same ground."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise

from rules.map.hex_map import HexMap
from rules.map.hexes import Hex, Hexside, hexside
from rules.map.paths import Mover, find_path
from rules.map.step_costs import StepCost, StepCosts
from rules.map.terrain import Terrain


def twin(hex_map: HexMap, place: Hex) -> Hex:
    """The hex that takes this one's place when the map is turned half round."""
    width, height = hex_map.width, hex_map.height
    return Hex(width - 1 - place.column, (2 * height - 1 - width % 2 - place.half_row) // 2)


class Draft:
    """Ground that can still be changed, with the seeded chance that shapes it."""

    def __init__(self, width: int, height: int, seed: str) -> None:
        self.grid, self._seed = HexMap.blank(width, height), seed
        # With an odd width, the hexes that jut out at the bottom have no twin. They stay clear.
        self.hexes = [place for place in self.grid.hexes() if self.twin(place) in self.grid]
        self.terrain = dict.fromkeys(self.hexes, Terrain.CLEAR)
        self.levels = dict.fromkeys(self.hexes, 0)
        self.roads: set[Hexside] = set()
        self.walls: dict[Hexside, str] = {}
        self.neighbours = {place: [n for n in place.neighbours() if n in self.terrain] for place in self.hexes}
        self.centre = min(self.hexes, key=lambda place: place.distance(self.twin(place)))

    def twin(self, place: Hex) -> Hex:
        return twin(self.grid, place)

    def choose(self, purpose: str, options: Sequence[Hex]) -> Hex:
        return options[int.from_bytes(self._bytes(purpose, 4)) % len(options)]

    def noise(self, purpose: str, smoothing: int) -> dict[Hex, int]:
        """A number around 0 for each hex, the same for twins. More smoothing makes broader highs and lows."""
        drawn = dict(zip(self.hexes, self._bytes(purpose, len(self.hexes)), strict=True))
        values = {place: drawn[place] + drawn[self.twin(place)] - 255 for place in self.hexes}
        for _ in range(smoothing):
            values = {p: 2 * values[p] + sum(map(values.__getitem__, near)) for p, near in self.neighbours.items()}
        return values

    def highest(self, values: Mapping[Hex, int], percent: int, among: Iterable[Hex]) -> list[Hex]:
        """That share of the hexes, by their values. Equal values go together, so twins do."""
        ranked = sorted(among, key=values.__getitem__, reverse=True)
        count = len(ranked) * percent // 100
        return [place for place in ranked if count and values[place] >= values[ranked[count - 1]]]

    def covered_by(self, terrain: Terrain) -> list[Hex]:
        return [place for place in self.hexes if self.terrain[place] is terrain]

    def cover(self, hexes: Iterable[Hex], terrain: Terrain) -> None:
        for place in hexes:
            self.terrain[place] = self.terrain[self.twin(place)] = terrain

    def pave(self, route: Sequence[Hex]) -> None:
        for a, b in pairwise(route):
            if a != b:
                self.roads |= {hexside(a, b), hexside(self.twin(a), self.twin(b))}

    def build_wall(self, a: Hex, b: Hex, structure: str) -> None:
        self.walls[hexside(a, b)] = self.walls[hexside(self.twin(a), self.twin(b))] = structure

    def route(self, stops: Sequence[Hex], cost: StepCost) -> tuple[Hex, ...]:
        """The cheapest way through the stops. `cost` mustn't bar a step."""
        costs = StepCosts(self.grid, lambda a, b: cost(a, b) if a in self.terrain and b in self.terrain else None)
        path = find_path(costs, Mover(stops[0], None), stops[1:])
        assert path
        return path.hexes

    def finished(self, name: str, scale: float | None, *, space: bool = False) -> HexMap:
        rows = [[Hex(column, row) for column in range(self.grid.width)] for row in range(self.grid.height)]
        terrain = tuple(tuple(self.terrain.get(place, Terrain.CLEAR) for place in row) for row in rows)
        levels = tuple(tuple(self.levels.get(place, 0) for place in row) for row in rows)
        return HexMap(name, terrain, levels, frozenset(self.roads), self.walls, scale, space=space)

    def _bytes(self, purpose: str, count: int) -> bytes:
        return hashlib.shake_256(f"{purpose}:{self._seed}".encode()).digest(count)
