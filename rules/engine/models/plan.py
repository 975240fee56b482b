"""The stored form of a plan: one side's orders for a round, given ahead of their turns."""

from typing import Self

from rules.core.model import FrozenModel
from rules.core.piece import PieceId
from rules.map.hexes import Hex


class PlannedOrder(FrozenModel):
    """One order, with what its planner could tell of it."""

    occasion: str  # of the decision that it answers
    unit: PieceId = ""  # none for the side's opening
    order: str  # packed
    words: str = ""  # as its menu had it
    attacks: bool = False
    way: tuple[Hex, ...] = ()  # the hexes that it moves through, the start first
    # The risks that its planner knew of, and so accepted.
    hazards: tuple[Hex, ...] = ()  # the hexes of its way that are under fire, or mined
    endangered: tuple[PieceId, ...] = ()  # the friends near where its fire falls


class Plan(FrozenModel):
    """The orders that are yet to be played, in the order in which they were given."""

    round: int
    orders: tuple[PlannedOrder, ...] = ()
    waits: bool = True  # it stops and asks when things have changed
    in_action: tuple[PieceId, ...] = ()  # the units, of either side, that its planner could see
    stopped: str = ""  # why, once it has

    def replacing(self, number: int, *orders: PlannedOrder) -> Self:
        """With those orders, or none, in place of the one at that index."""
        return self.but(orders=(*self.orders[:number], *orders, *self.orders[number + 1 :]))
