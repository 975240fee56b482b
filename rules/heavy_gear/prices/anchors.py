"""Ties the formula's prices to the stock pieces' threat values, which it doesn't quite give.

No name is read. A piece has a stock piece's premium over the formula, or its discount, as far as its merits are that
piece's. Both fade in such a way that no improvement lowers a price.
"""

from collections.abc import Sequence
from math import exp, log
from typing import NamedTuple

from rules.heavy_gear.prices.measures import VALUES

_EXACT = 1e-9


class Merits(NamedTuple):
    """A piece by the formula. All but the price are weighted logarithms of multiples of the standard's."""

    price: float
    offence: float
    toughness: float
    armor: float  # which also tells a heavy piece from a nimble one
    mobility: float
    kit: float

    def lead_over(self, other: "Merits", *, in_a_fight: bool = False) -> float:
        """The sum of the merits in which it is the better. Those of a fight can't be given up for nothing."""
        names = ("offence", "toughness", "armor") if in_a_fight else self._fields[1:]
        return float(sum(max(0, getattr(self, name) - getattr(other, name)) for name in names))


class Anchor(NamedTuple):
    """A stock piece's threat value, beside what the formula makes of it."""

    threat: int
    merits: Merits

    @property
    def premium(self) -> float:
        return self.threat - self.merits.price


class PriceList:
    """The stock pieces of one kind."""

    def __init__(self, anchors: Sequence[Anchor]) -> None:
        self._anchors = anchors
        self._dear = [(anchor, self._reach(anchor)) for anchor in anchors if anchor.premium > _EXACT]
        self._ceilings = [(anchor, self._steepness(anchor)) for anchor in anchors]

    def twin(self, own: Merits) -> Anchor | None:
        return next((anchor for anchor in self._anchors if anchor.merits == own), None)

    def price(self, own: Merits) -> float:
        if twin := self.twin(own):
            return twin.threat
        premiums = (it.premium * (1 - it.merits.lead_over(own, in_a_fight=True) / reach) for it, reach in self._dear)
        price = log(own.price + max([0, *premiums]))
        return exp(min([price, *(_ceiling(anchor, own, steepness) for anchor, steepness in self._ceilings)]))

    def _reach(self, dear: Anchor) -> float:
        """How far a piece falls short of it before none of its premium is left. No other stock piece may pay it."""
        others = (other for other in self._anchors if -_EXACT <= other.premium < dear.premium)
        limits = (
            dear.merits.lead_over(other.merits, in_a_fight=True) * dear.premium / (dear.premium - other.premium)
            for other in others
        )
        return float(min([VALUES["premium_reach"], *filter(None, limits)]))

    def _steepness(self, anchor: Anchor) -> float:
        """How fast its ceiling rises as it is improved. No other stock piece may come under that."""
        limits = (
            (log(other.threat) - _ceiling(anchor, other.merits, 0)) / lead
            for other in self._anchors
            if (lead := other.merits.lead_over(anchor.merits))
        )
        return float(max([VALUES["steepness"], *limits]))


def _ceiling(anchor: Anchor, own: Merits, steepness: float) -> float:
    """The logarithm of the most that a piece costs, as it can be made from that stock one."""
    refund: float = VALUES["refund"] * anchor.merits.lead_over(own) if anchor.premium < -_EXACT else 0
    return log(anchor.threat) + steepness * own.lead_over(anchor.merits) - refund
