"""A turn's legal orders, sorted into topics, captioned, and ranked."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import islice

from bot.app.turns import taps
from cogs.turns import places
from cogs.turns.choices import caption, destination, known_plan, topic
from rules.engine.orders import Turn, with_plans
from rules.engine.request import Request
from rules.map.hexes import Hex
from rules.map.layout import Position


class Menus:
    """Orders are planned only for the menu that shows them, as a unit can have hundreds."""

    def __init__(self, turn: Turn) -> None:
        self._view, self._unit = turn.view, turn.unit
        self._orders: dict[str, list[Request]] = defaultdict(list)
        self._destinations: dict[str, dict[Position, Request]] = defaultdict(dict)
        self._numbers: dict[int, int] = {}  # by identity, as hashing hundreds of orders is slow
        for number, order in enumerate(taps.on_panel(turn)):
            self._numbers[id(order)] = number
            self._orders[name := topic(order, turn.view)].append(order)
            if at := destination(order):
                self._destinations[name][at] = order

    def topics(self, *, apart_from: Container[str]) -> list[str]:
        """Those that hold a legal order."""
        others = ((name, orders) for name, orders in self._orders.items() if name not in apart_from)
        return [name for name, orders in others if any(with_plans(self._view, orders))]

    def hexes(self, name: str) -> set[Hex]:
        """Where the topic's orders lead."""
        return {at.hex for at in self._destinations[name]}

    def options(self, name: str, most: int | None = None) -> dict[str, str]:
        """The topic's legal orders, best first, as keys and their labels."""
        leading_to = self._destinations[name]
        labelled = self._by_ground(leading_to) if leading_to else self._by_merit(self._orders.get(name, []))
        return {taps.key(order, self._numbers[id(order)]): label for order, label in islice(labelled, most)}

    def _by_merit(self, orders: Sequence[Request]) -> Iterator[tuple[Request, str]]:
        captions = [(order, caption(order, plan, self._view)) for order, plan in with_plans(self._view, orders)]
        return ((order, said.text) for order, said in sorted(captions, key=lambda each: -each[1].merit))

    def _by_ground(self, leading_to: Mapping[Position, Request]) -> Iterator[tuple[Request, str]]:
        assert self._unit is not None
        for place in places.ranked(self._view, self._unit, list(leading_to)):
            order = leading_to[place.position]
            known = known_plan(order, self._view)
            for _, plan in [(order, known)] if known else with_plans(self._view, [order]):
                words = [f"{place.position.hex} {place.ground}", caption(order, plan, self._view).text, *place.reasons]
                yield order, ", ".join(filter(None, words))
