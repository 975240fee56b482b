"""/mines enter: the roll for a miniature that is found to be in a minefield."""

from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.legality import Correction
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.attack import FiguresMined, VehicleMined, aftermath, attack, chances
from rules.stargrunt.mines.fields import threatens
from rules.stargrunt.models.state import MineKind
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import Order, OrderCommand, enemy_unit, report


class EnterMinesCommand(OrderCommand, PreviewableCommand, tag="sg.mines-enter-typed"):
    """/mines enter, as typed."""

    squad: str
    kind: MineKind = "mixed"

    def resolve(self, ctx: ActionContext) -> "EnterMines":
        return EnterMines(unit=names.placed(ctx, self.squad, Unit, "squad").id, kind=self.kind)


class MineRisk(NamedTuple):
    """A unit, and the mines that it enters."""

    unit: Unit
    kind: MineKind


class EnterMines(Order[MineRisk], tag="sg.mines-enter", command="mines enter"):
    """Roll for a miniature that the players have found to be in a minefield."""

    in_battle = Correction()

    unit: PieceId
    kind: MineKind

    def plan(self, table: Table, actor: Actor) -> MineRisk:
        unit = enemy_unit(table, actor, self.unit, Unit)
        if not threatens(self.kind, unit):
            raise Refusal(f"{unit.name} doesn't set off {self.kind} mines, so there is nothing to roll.")
        ground_under(table, unit).require_gm(actor, f"put {unit.name} in a minefield that the map doesn't have")
        return MineRisk(unit, self.kind)

    def apply(self, ctx: ActionContext, plan: MineRisk) -> FiguresMined | VehicleMined:
        mined = attack(ctx, *plan)
        aftermath(ctx, plan.unit)
        report(ctx, plan.unit)
        return mined

    def forecast(self, view: TableView, plan: MineRisk) -> Forecast:
        return Forecast(plan, chances(rules_of(view), *plan))
