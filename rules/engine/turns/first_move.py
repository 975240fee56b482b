"""The choice of which side begins a round."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.request import Request, TableRequest
from rules.engine.turns.waiting import known_awaited
from rules.engine.view import TableView


@dataclass(frozen=True)
class FirstChosen(Public):
    """A side has said who begins."""

    by: Side
    first: Side


def roll_off(ctx: ActionContext, tied: Sequence[Side]) -> tuple[Side, tuple[int, ...]]:
    """The side that rolls highest, with the last throw. A lone side wins without one."""
    faces: tuple[int, ...] = ()
    while len(tied) > 1:
        faces = ctx.roll("roll-off", 6, len(tied))
        tied = [side for side, face in zip(tied, faces, strict=True) if face == max(faces)]
    return tied[0], faces


class FirstMove(Awaited):
    """The side that has the initiative picks who begins."""

    task: ClassVar[str] = "pick who moves first"
    needs_thought: ClassVar[bool] = True

    kind: Literal["first move"] = "first move"
    others: tuple[Side, ...]

    @classmethod
    def of(cls, table: Table, side: Side) -> Self:
        """For one side of a battle."""
        return cls(side=side, others=[other for other in table.forces if other != side])

    def answers(self, view: TableView) -> Iterator[Request]:
        return (ChooseFirst(side=side) for side in (self.side, *self.others))

    def automatic(self, table: Table) -> TableRequest | None:
        order = table.orders.of_side(self.side).first if self.others else "me"
        return None if order == "ask" else ChooseFirst(side=self.side if order == "me" else self.others[0])

    def default(self, table: Table) -> Action[Any]:
        return ChooseFirst(side=self.side)


class ChooseFirst(Action[FirstMove], tag="turn.first", command="combat initiative"):
    """Say which side activates a group first."""

    in_battle = LegalOrder()

    side: Side

    def plan(self, table: Table, actor: Actor) -> FirstMove:
        for choice in known_awaited(table):
            if isinstance(choice, FirstMove) and actor.id in choice.deciders(table):
                return choice
        raise Refusal("Only the initiative's winner says that, once a round. /turn shows where things stand.")

    def apply(self, ctx: ActionContext, plan: FirstMove) -> FirstChosen:
        ctx.change_turns(side=self.side)
        return FirstChosen(plan.side, self.side)
