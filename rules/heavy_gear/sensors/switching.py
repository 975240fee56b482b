"""/sensors: switching active sensors."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import finding, readiness


@dataclass(frozen=True)
class SensorsSwitched(OfUnit[Vehicle]):
    """A vehicle's active sensors are on or off."""

    on: bool


class SwitchSensorsCommand(Command, tag="SwitchSensors"):
    """/sensors, as typed."""

    on: bool
    unit: str | None = None

    def resolve(self, ctx: ActionContext) -> "SwitchSensors":
        return SwitchSensors(on=self.on, unit=finding.own_with(ctx, self.unit, "sensors").id)


class SwitchSensors(Action[Vehicle], tag="hg.sensors", by="unit"):
    """Switch a vehicle's active sensors, for no action."""

    in_battle = LegalOrder()

    on: bool
    unit: PieceId

    @property
    def command(self) -> str:
        return f"sensors {'on' if self.on else 'off'}"

    def performers(self, table: Table) -> list[Piece]:
        return [] if sequence.by_leaders(table) else super().performers(table)

    def out_of_turn(self, table: Table, actor: Actor) -> None:
        if sequence.by_leaders(table):
            raise Refusal("Active sensors are switched in a round's opening, before you bid. Wait for the next.")

    def plan(self, table: Table, actor: Actor) -> Vehicle:
        return readiness.require_system(readiness.own_unit(table, actor, self.unit), "sensors")

    def asides(self, table: Table, plan: Vehicle) -> Iterator[Reminder]:
        if plan.turn.actions_taken or plan.turn.moved:
            yield Reminder("Active sensors are switched as a round opens, and this unit has already been active.")

    def apply(self, ctx: ActionContext, plan: Vehicle) -> SensorsSwitched:
        return SensorsSwitched(ctx.put(plan.but(active_sensors=self.on)), self.on)
