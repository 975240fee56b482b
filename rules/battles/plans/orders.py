"""The orders of a plan: what is noted of each as it is drafted, and the one that only a plan can hold."""

from collections.abc import Sequence
from typing import Any

from rules.core.piece import Piece, PieceId
from rules.engine.action import Action
from rules.engine.goals import in_action
from rules.engine.plan import PlannedOrder, Risk
from rules.engine.request import TableRequest
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView
from rules.map.hexes import Hex

BLAST = 1  # hexes from where fire is aimed, within which a friend is thought to be at risk


class BestInSight(TableRequest, tag="plan.best"):
    """Fire at the best target that there is by then, with every action left. It is its unit's last order."""

    unit: PieceId


def noted(view: TableView, occasion: str, unit: Piece | None, order: Action[Any], plan: object) -> PlannedOrder:
    """The order, with where it goes and what it risks as far as the view can tell."""
    if unit is None:
        return PlannedOrder(occasion=occasion, order=order.pack())
    way = order.way(plan)
    way = way if way[1:] else ()
    return PlannedOrder(
        occasion=occasion,
        unit=unit.id,
        order=order.pack(),
        attacks=any(piece.side != unit.side for piece in order.pieces(view)),
        way=way,
        risks=_risks(view, unit, order, way),
    )


def _risks(view: TableView, unit: Piece, order: Action[Any], way: Sequence[Hex]) -> list[Risk]:
    rules = turn_rules(view)
    assert rules is not None
    if way:
        return [] if rules.tactics(view).hazards(unit).isdisjoint(way[1:]) else ["fire"]
    aims = [value for _, value in order if isinstance(value, Hex)]
    friends = (view.position(other) for other in in_action(view) if other.side == unit.side and other.id != unit.id)
    return ["friends"] if any(at and at.hex.distance(aim) <= BLAST for at in friends for aim in aims) else []
