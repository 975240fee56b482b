"""Plays an order on a view with dice that are set, to learn which tests it would take. Nothing comes of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from rules.engine.action import Action, CutShort
from rules.engine.context import ActionContext
from rules.engine.events import Event
from rules.engine.view import TableView


class _SetDice(NamedTuple):
    face: int | None  # with none, each die's highest

    def faces(self, label: str, sides: int, rerolls: tuple[int, ...], *, secret: bool) -> tuple[int, ...]:
        return (min(sides, self.face or sides),) * len(rerolls)


@contextmanager
def rehearsal(view: TableView, face: int | None = None) -> Iterator[ActionContext]:
    """A context in which every die shows that face, or else its highest."""
    ctx = ActionContext(view.without_fog(), view.actor, "rehearsal", _SetDice(face))
    with ctx.rolling():
        yield ctx


def rehearsed(view: TableView, order: Action[Any], plan: object, face: int | None = None) -> list[Event]:
    """All that would happen, the order's own result last."""
    with rehearsal(view, face) as ctx:
        try:
            result = order.apply(ctx, plan)
        except CutShort as cut:
            result = cut.result
    return [*ctx.events, result]
