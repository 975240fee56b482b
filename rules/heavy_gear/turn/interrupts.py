"""Acting out of sequence, which command points pay for."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.models.state import Table
from rules.engine.orders.waiving import Waive
from rules.engine.permissions import controllers
from rules.engine.request import Request, TableRequest
from rules.engine.series import one_by_one
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.waiting import known_awaited
from rules.engine.view import TableView
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.units import crew

BETWEEN_UNITS = "between units"  # the moment for a request made out of turn


class EarlyActivation(KeptActivation):
    """A unit takes its whole turn now."""

    task: ClassVar[str] = "act out of sequence"
    secret: ClassVar[bool] = True

    kind: Literal["early activation"] = "early activation"  # type: ignore[assignment]

    @property
    def about(self) -> tuple[PieceId, ...]:
        return self.ready

    def automatic(self, table: Table) -> TableRequest | None:
        return self.default(table) if _is_down(table, self.ready[0]) else super().automatic(table)


class ExtraAction(Awaited):
    """A unit uses the action that it has bought out of turn. It doesn't move."""

    task: ClassVar[str] = "use a bought action"
    secret: ClassVar[bool] = True

    kind: Literal["extra action"] = "extra action"
    unit: PieceId

    @property
    def about(self) -> tuple[PieceId, ...]:
        return (self.unit,)

    @property
    def units(self) -> tuple[PieceId, ...]:
        return (self.unit,)

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, [self.unit])

    def answers(self, view: TableView) -> Iterator[Request]:
        unit = view.pieces[self.unit]
        actions = one_by_one(ruleset_of(unit).actions(view, unit))
        yield from (action for action in actions if self.takes(view, view.actor, action))
        yield self.default(view)

    def automatic(self, table: Table) -> TableRequest | None:
        return self.default(table) if _is_down(table, self.unit) else None

    def default(self, table: Table) -> Action[Any]:
        return Waive(id=self.id)

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        own = [unit.id for unit in action.performers(table)] == [self.unit]
        return action if own and action.command not in ("move", "cp spend") else None


def is_ready(table: Table, unit: Piece) -> bool:
    """Whether it is the unit's turn anyway."""
    return any(isinstance(decision, KeptActivation) and unit.id in decision.ready for decision in known_awaited(table))


def interrupt(ctx: ActionContext, unit: Piece, use: str) -> None:
    """Stop the round for what a point has bought, unless it is the unit's turn."""
    if not ctx.table.kept or is_ready(ctx.table, unit):
        return
    if use == "early":
        ctx.wait_for(EarlyActivation(side=unit.side, ready=(unit.id,)))
    elif use == "action":
        ctx.wait_for(ExtraAction(side=unit.side, unit=unit.id))


def _is_down(table: Table, unit: PieceId) -> bool:
    fighter = table.get(unit, Fighter)
    return fighter is None or bool(crew.disabled(table, fighter))
