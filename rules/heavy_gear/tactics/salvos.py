"""The ways in which a fighter could fire several shots in one activation."""

from math import prod
from typing import NamedTuple

from rules.core.piece import PieceId
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.command import points
from rules.heavy_gear.command.spending import SpendPoints
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.tactics import ploys, spending
from rules.heavy_gear.turn import sequence

MOST_BOUGHT = 2  # as the rest of its side wants points too
A_POINT = 0.05  # the share of an enemy that one would gain if it were spent elsewhere


class Salvo(NamedTuple):
    """The shots of one activation."""

    declared: int
    haste: int  # the modifier for declaring so many
    for_sale: list[float]  # for each that it could buy free of that penalty, the least that it must take

    def share(self, hasty: float, plain: float) -> float:
        """What they take of one target between them, from what one shot takes with its haste and without."""
        bought = (plain - A_POINT for least in self.for_sale if plain > max(least, A_POINT))
        return 1 - (1 - hasty) ** self.declared * prod(1 - share for share in bought)


def salvos(view: TableView, piece: PieceId, evades: bool) -> list[Salvo]:
    """The least hasty first."""
    unit = view.pieces[piece]
    assert isinstance(unit, Fighter)
    unit = unit.this_turn(evasive=True) if evades else unit
    left, free = sequence.actions_left(view, unit), sequence.free_actions(view, unit)
    purchases = (SpendPoints(use="action", piece=piece, count=count + 1) for count in range(MOST_BOUGHT))
    held = points.available(view, unit)
    for_sale = [
        spending.keeping(view, "action", lapsing=order.count * points.prices(view)["action"] <= held.icp + held.lcp)
        for order, _ in with_plans(view, purchases)
    ]
    extras = range(ploys.MOST_ACTIONS if ploys.may_declare(unit) else 1)
    return [
        Salvo(left + extra, sequence.haste(view, unit, free + extra), for_sale)
        for extra in extras
        if left + extra or for_sale
    ]
