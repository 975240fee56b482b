"""/squad dummy: where a hidden unit's dummy marker lies."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine import names
from rules.engine.context import ActionContext
from rules.engine.events import InSight
from rules.engine.ground.placing import layout
from rules.engine.legality import Correction, Legality, LegalOrder
from rules.engine.permissions import require_gm
from rules.engine.state import Table
from rules.map.hexes import Hex
from rules.map.names import parse_hex
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import Order, OrderCommand, own_unit


@dataclass(frozen=True)
class DummyPlaced(InSight):
    """A hidden unit has its dummy."""

    unit: Unit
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
        if table.round:
            require_gm(table, actor, "move a dummy marker")
        return unit

    def apply(self, ctx: ActionContext, plan: Unit) -> DummyPlaced:
        ctx.keep_secret()
        return DummyPlaced(ctx.put(plan.but(dummy=str(self.hex))), self.hex)
