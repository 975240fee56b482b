"""The order that passes up a chance to act out of turn."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table


@dataclass(frozen=True)
class Waived(OfUnit[Piece]):
    """A chance has gone by unused."""


class Waive(Action[Awaited], tag="turn.waive", command="combat next"):
    """End a stored decision about a unit without doing anything."""

    in_battle = LegalOrder()

    id: str

    def plan(self, table: Table, actor: Actor) -> Awaited:
        chance = Awaited.open_to(table, actor, self.id)
        if chance is None:
            raise Refusal("That chance has passed. /turn shows where things stand.")
        return chance

    def apply(self, ctx: ActionContext, plan: Awaited) -> Waived:
        ctx.settle(plan)
        ctx.keep_secret()
        return Waived(ctx.table.pieces[plan.about[0]])
