"""Clearing mines, by a shell's burst or with an engineer vehicle."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, Public
from rules.engine.ground.placing import require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.names import parse_hex
from rules.stargrunt.combat import odds
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.attack import aftermath, chances_if_hit, hit_vehicle
from rules.stargrunt.mines.fields import known_to, threatens
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.state import Minefield, MineKind, StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import Order, OrderCommand, activate, own_unit, report, require_able


@dataclass(frozen=True)
class MinesBlown(Public):
    """A burst has set a minefield off."""

    hex: Hex


class Sweep(NamedTuple):
    """An engineer vehicle, and the field that it clears. Without a map, the players have that."""

    vehicle: Afv
    field: Minefield | None

    @property
    def kind(self) -> MineKind:
        return self.field.kind if self.field else "mixed"


@dataclass(frozen=True)
class MinesCleared(InSight):
    """An engineer vehicle has cleared a field."""

    sweep: Sweep
    face: int | None  # its quality die, if the mines could hurt it

    def named(self) -> Mentions:
        return [self.sweep.vehicle]


def _remove(ctx: ActionContext, fields: Container[Minefield | None]) -> None:
    ctx.change_state(
        StargruntState, minefields=[it for it in ctx.table.state(StargruntState).minefields if it not in fields]
    )


def blow_up(ctx: ActionContext, bursts: Container[Hex]) -> None:
    """Clear each field whose centre is under a burst, hidden or not."""
    for field in ctx.table.state(StargruntState).minefields:
        if field.hex in bursts:
            _remove(ctx, [field])
            ctx.note_discovery()
            ctx.tell(MinesBlown(field.hex))


def within_reach(table: Table, unit: Unit) -> list[Minefield]:
    """The fields that its side knows of, and that it stands in or beside."""
    start, reach = hex_of(table, unit), rules_of(table).mines.radius + 1
    return [field for field in known_to(table, [unit.side]) if start and start.distance(field.hex) <= reach]


class ClearMinesCommand(OrderCommand, PreviewableCommand, tag="sg.mines-clear-typed"):
    """/mines clear, as typed. One field with no rival needs no naming."""

    vehicle: str | None = None
    hex: str | None = None

    def resolve(self, ctx: ActionContext) -> "ClearMines":
        vehicle = names.acting(ctx, self.vehicle, Afv, "vehicle", lambda vehicle: vehicle.clears_mines)
        near = list(dict.fromkeys(field.hex for field in within_reach(ctx.table, vehicle)))
        if self.hex is None and near[1:]:
            raise NeedsChoice("Which minefield?", "hex", {str(place): str(place) for place in near})
        return ClearMines(unit=vehicle.id, hex=parse_hex(self.hex) if self.hex else next(iter(near), None))


class ClearMines(Order[Sweep], tag="sg.mines-clear", command="mines clear", by="unit"):
    """Spend an engineer vehicle's action on clearing a minefield."""

    in_battle = LegalOrder("hex")

    unit: PieceId
    hex: Hex | None = None  # any of the field's

    def plan(self, table: Table, actor: Actor) -> Sweep:
        vehicle = own_unit(table, actor, self.unit, Afv)
        if not vehicle.clears_mines:
            raise Refusal(
                f"{vehicle.name} is no engineer vehicle. A shell that bursts on a field's centre clears it too."
            )
        require_able(table, vehicle, "move")
        if not (self.hex or table.position(vehicle)):
            return Sweep(vehicle, None)
        place, radius = self.hex or require_position(table, vehicle).hex, rules_of(table).mines.radius
        fields = [field for field in within_reach(table, vehicle) if place.distance(field.hex) <= radius]
        if not fields:
            raise Refusal(f"{vehicle.name} isn't beside a minefield that you know of there. Drive it up to one's edge.")
        return Sweep(vehicle, min(fields, key=lambda field: place.distance(field.hex)))

    def apply(self, ctx: ActionContext, plan: Sweep) -> MinesCleared:
        vehicle = activate(ctx, plan.vehicle)
        _remove(ctx, [plan.field])
        if not threatens(plan.kind, vehicle):
            return MinesCleared(plan, None)
        rules = rules_of(ctx.table)
        face = ctx.die("quality", vehicle.quality_die(rules), piece=vehicle)
        if face <= rules.mines.engineer_hit:
            ctx.tell(hit_vehicle(ctx, vehicle, plan.kind))
            aftermath(ctx, vehicle)
            report(ctx, vehicle)
        return MinesCleared(plan, face)

    def forecast(self, view: TableView, plan: Sweep) -> Forecast:
        rules = rules_of(view)
        sides = plan.vehicle.quality_die(rules)
        hit = Fraction(min(sides, rules.mines.engineer_hit), sides) * threatens(plan.kind, plan.vehicle)
        return Forecast(plan, odds.provided(hit, chances_if_hit(rules, plan.vehicle), "unharmed"))


def sweeps(view: TableView, unit: Unit) -> Iterator[ClearMines]:
    if unit.clears_mines:
        places = ground_under(view, unit).places_to_offer(field.hex for field in within_reach(view, unit))
        yield from (ClearMines(unit=unit.id, hex=place) for place in places)
