"""The one list of a player's orders, for panels and the computer. Listing them rolls nothing and changes nothing."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from rules.core.piece import Piece, PieceId
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.fair_play import is_barred_or_correction
from rules.engine.orders.deferred import Deferred, Withdraw
from rules.engine.orders.standing import commanded, other_orders
from rules.engine.request import Request
from rules.engine.series import Listing, Series, one_by_one
from rules.engine.turns.waiting import turn_rules
from rules.engine.view import TableView

R = TypeVar("R", bound=Request)


class Turn:
    """What a view's viewer can do now: the decision before them, the unit in hand, and the orders open to it.

    `wanted` is the unit that they have asked to give orders to. No order is planned here: see `with_plans`.
    """

    def __init__(self, view: TableView, wanted: PieceId = "") -> None:
        self.view, self._rules = view, turn_rules(view)
        self.due = _first_due(view)
        able = {unit.id for unit in self._rules.units(view)} if view.round else set()
        self.ready = self.due.units if self.due else ()
        ready = [view.pieces[unit] for unit in self.ready]
        others = [piece for piece in commanded(view, view.viewer) if piece.id in able and piece.id not in self.ready]
        self.units = ready if view.imagined and ready else [*ready, *others]
        # In a team, the viewer's own pieces come first.
        usual = min(ready if self.due else others, key=self._precedence, default=None)
        self.unit = next((unit for unit in self.units if unit.id == wanted), usual)
        # A unit whose turn it isn't can be given only what needn't wait.
        self.decision = self.due if self.unit is None or self.unit.id in self.ready else None

    def _precedence(self, unit: Piece) -> tuple[bool, bool]:
        acting = unit.id == self.view.turns.acting and unit.id in self.ready
        return self.view.battle is not None and unit.owner != self.view.viewer, not acting

    def answers(self) -> Iterator[Request]:
        """The orders that may answer what the game waits for."""
        return one_by_one(self._answers())

    def _answers(self) -> Listing[Request]:
        if self.decision:
            yield from self.decision.answers_for(self.view, self.unit)

    def orders(self) -> Iterator[Request]:
        """The answers, and then all that can be ordered at any time."""
        return one_by_one(self.listing())

    def listing(self) -> Listing[Request]:
        """What `orders` gives, with each series yet to be made."""
        view, unit, rules = self.view, self.unit, self._rules
        yield from self._answers()
        if unit and not (self.decision or view.by_rounds or view.imagined):
            yield from rules.meanwhile(view, unit)
        if unit and view.round:
            yield from (Withdraw(id=order.id) for order in view.waiting(Deferred).values() if order.piece == unit.id)
        if subject := unit or next(iter(self.units), None):
            yield Series(other_orders(view, subject, rules.standing_orders(view)))


def with_plans(view: TableView, answers: Iterable[R]) -> Iterator[tuple[R, Any]]:
    """Those of the answers that the viewer could give, each with its plan if it is an action."""
    actor = view.actor
    for answer in answers:
        try:
            if isinstance(answer, Action) and is_barred_or_correction(view, actor, answer):
                continue
            plan = answer.plan(view, actor) if isinstance(answer, Action) else None
        except NeedsConfirmation:
            plan = None
        except Refusal:
            continue
        yield answer, plan


def _first_due(view: TableView) -> Awaited | None:
    """An awaited decision that the viewer may answer: their own, or else one that they may stand in for."""
    waits = sorted(view.waits, key=lambda wait: view.viewer not in wait.players)
    return next((wait.decision for wait in waits if isinstance(wait.decision, Awaited)), None)
