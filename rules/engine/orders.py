"""Lists the orders that a player can legally give."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.action import Action
from rules.engine.awaited import Answerable
from rules.engine.fair_play import is_correction
from rules.engine.request import Request
from rules.engine.view import TableView

R = TypeVar("R", bound=Request)


def legal(view: TableView, decision: Answerable) -> Iterator[Request]:
    """The viewer's legal answers to one of `due(view)`. Listing them rolls nothing and changes nothing."""
    if view.viewer is None or view.viewer not in decision.deciders(view):
        return
    yield from (answer for answer, _ in with_plans(view, decision.answers(view)))


def with_plans(view: TableView, answers: Iterable[R]) -> Iterator[tuple[R, Any]]:
    """Those of the answers that the viewer could give, each with its plan if it is an action."""
    actor = view.actor
    for answer in answers:
        try:
            if isinstance(answer, Action) and is_correction(view, actor, answer):
                continue
            plan = answer.plan(view, actor) if isinstance(answer, Action) else None
        except NeedsConfirmation:
            plan = None
        except Refusal:
            continue
        yield answer, plan
