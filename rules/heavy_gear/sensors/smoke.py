"""/smoke: a vehicle's smoke launchers."""

from dataclasses import dataclass, replace
from typing import Self

from rules.actions.smoke import smoke_order
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground.placing import layout, require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, readiness
from rules.map.hexes import Hex


@dataclass(frozen=True)
class SmokeLaid(Event):
    """Smoke fills a hex and those round it. Everybody sees that, though perhaps not who made it."""

    unit: Vehicle | None
    hex: Hex

    def told_to(self, audience: Audience) -> Self:
        return self if self.unit and audience.view.knows(self.unit) else replace(self, unit=None)


class LaySmoke(CombatAction[Vehicle], tag="hg.smoke", command="smoke", by="unit"):
    """Fire a smoke charge into the unit's own hex or one near it, for no action."""

    in_battle = LegalOrder()

    unit: PieceId
    hex: Hex

    def plan(self, table: Table, actor: Actor) -> Vehicle:
        unit = readiness.own_unit(table, actor, self.unit)
        here = require_position(table, unit).hex
        if not (isinstance(unit, Vehicle) and unit.smoke):
            raise Refusal(f"{unit.name} has no smoke charges. /edit field:smoke fits some to a vehicle.")
        layout(table).terrain.require(self.hex)
        if here.distance(self.hex) > (reach := rules_of(table).smoke.reach):
            raise Refusal(f"Smoke launchers reach {counted(reach, 'hex', 'hexes')} from {here}. Name a nearer one.")
        return unit

    def apply(self, ctx: ActionContext, plan: Vehicle) -> SmokeLaid:
        radius = rules_of(ctx.table).smoke.radius
        filled = {*battlefield(ctx.table).smoke, *layout(ctx.table).terrain.within(self.hex, radius)}
        change_battlefield(ctx, smoke=tuple(sorted(filled)))
        return SmokeLaid(ctx.put(crew.reveal(ctx, plan).but(smoke=plan.smoke - 1)), self.hex)


@smoke_order.register
def _order(vehicle: Vehicle, table: Table, place: Hex | None) -> LaySmoke:
    return LaySmoke(unit=vehicle.id, hex=place or require_position(table, vehicle).hex)
