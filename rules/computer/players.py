"""Chooses the computer's next order. It has a view and no memory, so a restart costs it nothing."""

from collections.abc import Iterator
from itertools import chain

from rules.battles.plans.draft import DraftedActivation, draft_of, is_full, with_order
from rules.battles.plans.orders import BestInSight
from rules.computer import budget, rookie, veteran
from rules.computer.elite import player as elite
from rules.core.piece import Piece
from rules.dice.source import face
from rules.engine.action import Action
from rules.engine.models.battle import Level
from rules.engine.models.plan import Plan
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.request import Request, TableRequest
from rules.engine.turns.activation import EndActivation
from rules.engine.turns.planning import Planning, SendOrders
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView


def choose(level: Level, view: TableView, seed: str) -> TableRequest:
    """A legal answer to what the game awaits of the viewer. Only `random` uses the seed."""
    turn, rules = Turn(view), turn_rules(view)
    assert turn.due is not None
    if isinstance(turn.due, Planning):
        return planned_by(level, view, seed)
    tactics = rules.tactics(view)
    if level == "random":
        wishes = _shuffled(turn, seed)
    elif level == "elite" and turn.due.needs_thought and budget.affords_plans(tactics):
        wishes = elite.wishes(rules.foresight(tactics), turn.due)
    else:
        wishes = (rookie.wishes if level == "rookie" else veteran.wishes)(tactics, turn.due)
    order, _ = next(with_plans(view, chain(wishes, filter(None, [turn.due.default(view)]), turn.answers())))
    assert isinstance(order, TableRequest)
    return order


def planned_by(level: Level, view: TableView, seed: str, begun: Plan | None = None) -> SendOrders:
    """A whole round's orders, drafted blind as a person drafts them, after any that somebody has begun with."""
    draft = draft_of(view, begun)
    while (turn := Turn(draft)).due and not is_full(draft):
        order = choose(level, draft, f"{seed} {len(draft.plan.orders)}")
        named = (unit for unit in order.pieces(draft) if unit.id in turn.ready) if isinstance(order, Action) else ()
        performers = order.performers(draft) if isinstance(order, Action) else ()
        unit = next(chain(performers, named), turn.unit)
        draft = with_order(draft, unit.id if unit else "", _by_then(turn, unit, order))
    return SendOrders(side=draft.side, orders=draft.plan.but(waits=False))


def _by_then(turn: Turn, unit: Piece | None, order: TableRequest) -> TableRequest:
    """It leaves its target until its turn comes, and looks for one then even if it has none now."""
    if not (unit and isinstance(turn.due, DraftedActivation)):
        return order
    if isinstance(order, EndActivation):
        return turn.due.last_order(unit)
    attacks = isinstance(order, Action) and any(piece.side != unit.side for piece in order.pieces(turn.view))
    tactics = turn_rules(turn.view).tactics(turn.view)
    fires = attacks and any(strike.order == order for strike in tactics.weapons_fire(unit))
    return BestInSight(unit=unit.id) if fires else order


def _shuffled(turn: Turn, seed: str) -> Iterator[Request]:
    """As on a panel, a unit is taken in hand first, and kept until it is done."""

    def drawn(label: str, count: int) -> int:
        return face(seed.encode(), "random", label, count, count, 0) - 1

    if turn.ready and turn.view.turns.acting not in turn.ready:
        turn = Turn(turn.view, turn.ready[drawn("unit", len(turn.ready))])
    answers = list(turn.answers())
    while answers:
        yield answers.pop(drawn("answer", len(answers)))
