"""The cost of getting from one hex to every other. It is cached, as a battle asks about the same few on every turn."""

from array import array
from collections.abc import Iterator, Mapping
from itertools import product, starmap
from threading import Lock

from cachetools import LRUCache, cached

from rules.map.hexes import Hex
from rules.map.paths import UNLIMITED, Mover, reach
from rules.map.step_costs import StepCosts

CACHE_BYTES = 6 << 20  # six for each of 600 maps of 20 × 15
_OVERHEAD = 500  # bytes for one's key and objects


class Distances(Mapping[Hex, int]):
    """The hexes that can be reached and their costs, in an eighth of a dict's memory."""

    def __init__(self, costs: StepCosts, start: Hex) -> None:
        found = reach(costs, Mover(start, None), UNLIMITED).costs
        self._width, self._height, self._reached = costs.map.width, costs.map.height, len(found)
        self._costs = array("i", (found.get(place, UNLIMITED) for place in costs.map.hexes()))
        self.size = self._costs.itemsize * len(self._costs) + _OVERHEAD

    def __getitem__(self, place: Hex) -> int:
        column, row = place
        on_map = 0 <= column < self._width and 0 <= row < self._height
        if on_map and (cost := self._costs[row * self._width + column]) != UNLIMITED:
            return cost
        raise KeyError(place)

    def __iter__(self) -> Iterator[Hex]:
        return filter(self.__contains__, starmap(Hex, product(range(self._width), range(self._height))))

    def __len__(self) -> int:
        return self._reached


@cached(LRUCache(CACHE_BYTES, lambda it: it.size), lambda costs, start: (costs.map.id, costs.key, start), Lock())
def costs_from(costs: StepCosts, start: Hex) -> Distances:
    """For a piece that turns for free."""
    return Distances(costs, start)
