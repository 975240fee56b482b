"""A turn's legal orders, sorted into topics, captioned, and ranked."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from typing import Any, NamedTuple

from bot.app.turns import taps
from cogs.turns.choices import MOVE, Caption, Offer, offer
from cogs.turns.places import Survey
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.request import Request
from rules.engine.series import Series, one_by_one
from rules.map.hexes import Hex

STAY = "stay"  # the key of the entry that moves nowhere


class Entry(NamedTuple):
    """One line of a menu, or one button."""

    key: str
    caption: Caption


class _Listed(NamedTuple):
    order: Request
    number: int  # its place in the listing, or that of its series
    offer: Offer


class Menus:
    """Orders are planned only for the menu that shows them, and a series is made only then."""

    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._topics: dict[str, list[Series[_Listed]]] = defaultdict(list)
        for number, listed in enumerate(taps.listing(turn)):
            series = self._offered(one_by_one([listed]), number)
            if first := next(iter(series), None):
                self._topics[first.offer.topic].append(series)

    def topics(self, *, apart_from: Container[str]) -> list[str]:
        """Those that hold a legal order."""
        return [name for name in self._topics if name not in apart_from and any(map(self._plans, self._under(name)))]

    def reach(self, name: str) -> dict[Hex, _Listed]:
        """Where the topic's orders lead."""
        return {listed.offer.to.hex: listed for listed in self._under(name) if listed.offer.to}

    def entries(self, name: str) -> list[Entry]:
        """The topic's legal orders, best first. Of those that lead to a hex, there are a numbered few."""
        if self.reach(name):
            return list(self._places(name))
        planned = ((listed, plan) for listed in self._under(name) for plan in self._plans(listed))
        entries = (Entry(taps.key(listed.order, listed.number), listed.offer.caption(plan)) for listed, plan in planned)
        return sorted(entries, key=lambda entry: -entry.caption.merit)

    def _offered(self, orders: Iterable[Request], number: int) -> Series[_Listed]:
        view = self._turn.view
        return Series(_Listed(order, number, offer(order, view)) for order in orders)

    def _under(self, name: str) -> Iterator[_Listed]:
        return chain.from_iterable(self._topics.get(name, ()))

    def _places(self, name: str) -> Iterator[Entry]:
        leading_to = self.reach(name)
        plans = cache(lambda place: self._plans(leading_to[place]))
        if not any(map(plans, leading_to)):
            return
        survey = Survey(self._turn, [listed.offer.to for listed in leading_to.values() if listed.offer.to])
        for number, stance in enumerate(survey.shortlist(plans, may_stay=name == MOVE), start=1):
            if listed := leading_to.get(stance.at.hex):
                way = listed.offer.caption(*plans(stance.at.hex))
                yield Entry(taps.move_key(listed.order, listed.number), survey.caption(number, stance, way))
            else:
                yield Entry(STAY, survey.caption(number, stance, None))

    def _plans(self, listed: _Listed) -> Sequence[Any]:
        """Its one plan, or none if it isn't legal."""
        found = listed.offer.found()
        return [found] if found else [plan for _, plan in with_plans(self._turn.view, [listed.order])]
