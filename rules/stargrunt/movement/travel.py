"""Travel: longer moves, for a unit that is in no state to fight."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import (
    REORGANISING,
    Order,
    OrderCommand,
    activate,
    own_unit,
    report,
    require_able,
    require_actions,
    require_calm,
)


@dataclass(frozen=True)
class Reorganised(OfUnit[Unit]):
    """A unit has started or stopped travelling."""


class TravelCommand(OrderCommand, tag="sg.travel-typed"):
    """/squad travel, as typed."""

    squad: str

    def resolve(self, ctx: ActionContext) -> "Travel":
        unit = names.acting(ctx, self.squad, Unit, "squad")
        return Travel(unit=unit.id, on=not unit.travelling)


class Travel(Order[Unit], tag="sg.travel", command="squad travel", by="unit"):
    """Reorganise for travel, or for combat again."""

    in_battle = LegalOrder()

    unit: PieceId
    on: bool

    def plan(self, table: Table, actor: Actor) -> Unit:
        unit = own_unit(table, actor, self.unit, Unit)
        if self.on:
            require_able(table, unit, "move", REORGANISING)
        require_actions(table, unit, REORGANISING)
        require_calm(table, unit)
        return unit

    def apply(self, ctx: ActionContext, plan: Unit) -> Reorganised:
        unit = activate(ctx, plan, REORGANISING).but(travelling=self.on)
        report(ctx, ctx.put(unit.out_of_position()))
        return Reorganised(ctx.latest(unit))
