"""/log note: a line in the log, and nothing else."""

from dataclasses import dataclass

from rules.core.people import Actor, UserId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import OpenToAll
from rules.engine.models.state import Table


@dataclass(frozen=True)
class Noted(OfNoPiece):
    """Somebody has written in the log."""

    by: UserId
    text: str


class Note(Action[None], tag="Note", command="log note"):
    """Write a line in the log."""

    in_battle = OpenToAll()

    text: str

    def plan(self, table: Table, actor: Actor) -> None:
        if not self.text:
            raise Refusal("That note is empty. Type what the log should say.")

    def apply(self, ctx: ActionContext, plan: None) -> Noted:
        return Noted(ctx.actor.id, self.text)
