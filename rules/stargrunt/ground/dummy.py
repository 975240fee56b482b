"""/squad dummy: where a hidden unit's dummy marker lies."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.engine.ground.placing import layout
from rules.engine.legality import Correction, Legality, LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm
from rules.engine.pieces import names
from rules.map.hexes import Hex
from rules.map.names import parse_hex
from rules.stargrunt.ground.sight import hex_of, inches_between
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import Order, OrderCommand, own_unit


@dataclass(frozen=True)
class DummyPlaced(OfUnit[Unit]):
    """A hidden unit has its dummy."""

    hex: Hex


class PlaceDummyCommand(OrderCommand, tag="sg.dummy-typed"):
    """/squad dummy, as typed."""

    squad: str
    hex: str

    def resolve(self, ctx: ActionContext) -> "PlaceDummy":
        return PlaceDummy(unit=names.placed(ctx, self.squad, Unit, "squad").id, hex=parse_hex(self.hex))


class PlaceDummy(Order[Unit], tag="sg.dummy", command="squad dummy"):
    """Lay a dummy before the fighting begins. After that it is a correction."""

    unit: PieceId
    hex: Hex

    def legality(self, table: Table, actor: Actor) -> Legality:
        return Correction() if table.round else LegalOrder()

    def plan(self, table: Table, actor: Actor) -> Unit:
        unit = own_unit(table, actor, self.unit, Unit)
        if not unit.hidden:
            raise Refusal(f"{unit.name} isn't hidden, and only a hidden unit has a dummy.")
        layout(table).terrain.require(self.hex)
        (count, inches), start = unit.dummy_allowance(rules_of(table)), hex_of(table, unit)
        if not count:
            raise Refusal(f"By this table's rules {unit.name} has no dummy.")
        if inches and start and inches_between(table, start, self.hex) > inches:
            raise Refusal(f"{unit.name}'s dummies lie within {inches}″ of it. Name a nearer hex.")
        if table.round:
            require_gm(table, actor, "move a dummy marker")
        return unit

    def apply(self, ctx: ActionContext, plan: Unit) -> DummyPlaced:
        ctx.keep_secret()
        count, _ = plan.dummy_allowance(rules_of(ctx.table))
        newest_last = [*(place for place in plan.dummies if place != self.hex), self.hex]
        return DummyPlaced(ctx.put(plan.with_dummies(newest_last[-count:])), self.hex)
