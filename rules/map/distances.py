"""The cost of getting from one hex to every other. It is cached, as a battle asks about the same few on every turn."""

from array import array
from collections.abc import Iterator, Mapping
from heapq import heappop, heappush
from itertools import product, starmap
from threading import Lock

from cachetools import LRUCache, cached

from rules.map.hexes import FACINGS, Hex
from rules.map.paths import UNLIMITED
from rules.map.step_costs import StepCosts

CACHE_BYTES = 6 << 20  # six for each of 600 maps of 20 × 15
STEPS_BYTES = 4 << 20  # two ways of moving on each of 500 maps of 20 × 15
_OVERHEAD = 500  # bytes for one's key and objects


class _Steps:
    """The cost of every step on a map, or 0 if it is barred, between hexes that are numbered row by row."""

    def __init__(self, costs: StepCosts) -> None:
        hex_map = costs.map
        steps = ((place, beyond) for place in hex_map.hexes() for beyond in place.neighbours())
        self._costs = array("H", ((end in hex_map and costs.step_cost(start, end)) or 0 for start, end in steps))
        self._width, self.size = hex_map.width, self._costs.itemsize * len(self._costs) + _OVERHEAD
        self._offsets = [  # from a hex's number to its neighbours', in even columns and in odd
            [it.row * hex_map.width + it.column - column for it in Hex(column, 0).neighbours()] for column in (0, 1)
        ]

    def cheapest(self, start: Hex) -> list[int]:
        """The cost of getting to each hex, by Dijkstra's search. Keeping no paths, it is much quicker than `reach`."""
        sides, first = len(FACINGS), start.row * self._width + start.column
        found, queue = [UNLIMITED] * (len(self._costs) // sides), [(0, first)]
        found[first] = 0
        while queue:
            spent, number = heappop(queue)
            if spent > found[number]:
                continue
            exits = self._costs[number * sides : (number + 1) * sides]
            for offset, cost in zip(self._offsets[number % self._width % 2], exits, strict=True):
                if cost and spent + cost < found[number + offset]:
                    found[number + offset] = spent + cost
                    heappush(queue, (spent + cost, number + offset))
        return found


@cached(LRUCache(STEPS_BYTES, lambda it: it.size), lambda costs: (costs.map.id, costs.key), Lock())
def _steps(costs: StepCosts) -> _Steps:
    return _Steps(costs)


class Distances(Mapping[Hex, int]):
    """The hexes that can be reached and their costs, in an eighth of a dict's memory."""

    def __init__(self, costs: StepCosts, start: Hex) -> None:
        self._width, self._height = costs.map.width, costs.map.height
        self._costs = array("i", _steps(costs).cheapest(start))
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
        return len(self._costs) - self._costs.count(UNLIMITED)


@cached(LRUCache(CACHE_BYTES, lambda it: it.size), lambda costs, start: (costs.map.id, costs.key, start), Lock())
def costs_from(costs: StepCosts, start: Hex) -> Distances:
    """For a piece that turns for free."""
    return Distances(costs, start)
