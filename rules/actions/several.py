"""Runs an action for each piece of a list, as one entry in the log."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.text import listed
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.models.state import Table
from rules.engine.permissions import NeedsAgreement


@dataclass(frozen=True)
class Several(Event):
    """The result for each piece."""

    results: tuple[Event, ...]

    def told_to(self, audience: Audience) -> "Several | None":
        told = tuple(filter(None, (result.told_to(audience) for result in self.results)))
        return Several(told) if told and audience.informed else None


class ForEach(Action[list[Any]], tag="each"):
    """Actions that don't bear on each other. If any is refused, none is carried out."""

    packed: tuple[str, ...]

    def parts(self) -> list[Action[Any]]:
        return [Action.unpack(packed) for packed in self.packed]

    @property
    def command(self) -> str:
        return self.parts()[0].command

    def pieces(self, table: Table) -> list[Piece]:
        return [piece for action in self.parts() for piece in action.pieces(table)]

    def performers(self, table: Table) -> list[Piece]:
        return [piece for action in self.parts() for piece in action.performers(table)]

    def set_up(self, ctx: ActionContext) -> None:
        for action in self.parts():
            action.set_up(ctx)

    def plan(self, table: Table, actor: Actor) -> list[Any]:
        plans, questions = [], []
        for action in self.parts():
            try:
                plans.append(action.plan(table, actor))
            except NeedsAgreement as question:
                questions.append(question)
        if questions:
            raise NeedsAgreement(listed(map(str, questions), most=6), of=questions[0].of)
        return plans

    def apply(self, ctx: ActionContext, plan: list[Any]) -> Several:
        results = []
        for action, each in zip(self.parts(), plan, strict=True):
            ctx.action = action
            results.append(action.apply(ctx, each))
        return Several(tuple(results))


def for_each(actions: Iterable[Action[Any]]) -> Action[Any]:
    first, *others = actions
    return ForEach(packed=[action.pack() for action in (first, *others)]) if others else first
