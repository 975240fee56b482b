"""A cache of what it costs to step from hex to hex on one map."""

from collections.abc import Callable, Hashable
from typing import TypeAlias

from rules.map.hex_map import HexMap
from rules.map.hexes import Hex

StepCost: TypeAlias = Callable[[Hex, Hex], int | None]
Exits: TypeAlias = list[tuple[int, Hex, int]]  # each open side's number, the hex beyond it, and the cost

_MOST_KEPT = 1000  # hexes, at about 1 KB each


class StepCosts:
    """One way of moving on one map. It remembers the costs that it has asked for, so keep it for the next search.

    `step_cost` takes a hex and its neighbour. It returns at least 1, or None if the step is barred: walls and
    impassable hexes are for it to bar. It must always give the same answer. A `key` holds all else but the map on
    which that depends, so that what has been worked out from it can outlast it.
    """

    def __init__(self, hex_map: HexMap, step_cost: StepCost, key: Hashable = None) -> None:
        self.map, self.step_cost, self.key = hex_map, step_cost, key or object()
        self._exits: dict[Hex, Exits] = {}

    def allows(self, start: Hex, neighbour: Hex) -> bool:
        return self.step_cost(start, neighbour) is not None

    def exits(self, place: Hex) -> Exits:
        if (exits := self._exits.get(place)) is None:
            if len(self._exits) >= _MOST_KEPT:
                self._exits.clear()
            exits = self._exits[place] = self._find_exits(place)
        return exits

    def _find_exits(self, place: Hex) -> Exits:
        return [
            (side, entered, cost)
            for side, entered in enumerate(place.neighbours())
            if entered in self.map and (cost := self.step_cost(place, entered)) is not None
        ]


class AdjustedCosts(StepCosts):
    """Other costs with some steps changed or barred, as for one move. It draws on what those have remembered.

    `adjust` takes a step that they allow, and its cost.
    """

    def __init__(self, usual: StepCosts, adjust: Callable[[Hex, Hex, int], int | None]) -> None:
        super().__init__(
            usual.map, lambda start, end: (cost := usual.step_cost(start, end)) and adjust(start, end, cost)
        )
        self._usual, self._adjust = usual, adjust

    def _find_exits(self, place: Hex) -> Exits:
        exits = self._usual.exits(place)
        return [
            (side, entered, cost) for side, entered, usual in exits if (cost := self._adjust(place, entered, usual))
        ]
