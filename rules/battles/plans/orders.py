"""The orders of a plan: what is noted of each as it is drafted, and the one that only a plan can hold."""

from typing import Any

from rules.core.piece import Piece, PieceId
from rules.engine.action import Action
from rules.engine.interfaces.tactics import Tactics
from rules.engine.missions.goals import in_action
from rules.engine.models.plan import PlannedOrder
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
    hazards = tactics_for(view).hazards(unit) if way else ()
    return PlannedOrder(
        occasion=occasion,
        unit=unit.id,
        order=order.pack(),
        attacks=any(piece.side != unit.side for piece in order.pieces(view)),
        way=way,
        hazards=[place for place in way[1:] if place in hazards],
        endangered=_friends_near(view, unit, aim) if (aim := order.blast_centre(view, plan)) else (),
    )


def tactics_for(view: TableView) -> Tactics:
    return turn_rules(view).tactics(view)


def _friends_near(view: TableView, unit: Piece, aim: Hex) -> list[PieceId]:
    friends = (other for other in in_action(view) if other.side == unit.side and other.id != unit.id)
    return [friend.id for friend in friends if (at := view.position(friend)) and at.hex.distance(aim) <= BLAST]
