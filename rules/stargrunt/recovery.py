"""After the hit: treating the wounded, repairing systems, and getting out of a wreck."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls, own_piece, seen_piece
from rules.engine.pieces import names
from rules.stargrunt.combat.casualties import Casualty, set_health
from rules.stargrunt.combat.penetration import BailedOut, bail_out
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Health, Unit
from rules.stargrunt.turn.acting import (
    REORGANISING,
    Order,
    OrderCommand,
    activate,
    own_unit,
    report,
    require_actions,
    require_calm,
)


def prognosis(rules: StargruntRules, total: int) -> Health:
    if total <= rules.casualties.treated_dead:
        return "dead"
    return "fit" if total >= rules.casualties.treated_fit else "stabilised"


@dataclass(frozen=True)
class Treated(InSight):
    """A unit's wounded have been treated."""

    unit: Unit
    carers: Squad
    medic: int  # what one added to each roll
    faces: tuple[int, ...]
    patients: tuple[Casualty, ...]

    def named(self) -> Mentions:
        return self.unit, self.carers


class TreatCommand(OrderCommand, tag="Treat"):
    """/squad treat, as typed."""

    squad: str
    medic: bool | None = None
    by: str | None = None

    def resolve(self, ctx: ActionContext) -> "Treat":
        unit = names.acting(ctx, self.squad, Unit, "squad")
        return Treat(unit=unit.id, medic=self.medic, by=names.acting(ctx, self.by, Squad, "by").id if self.by else None)


class Treat(Order[tuple[Unit, Squad]], tag="sg.treat", command="squad treat"):
    """Treat all of a unit's wounded, for an action of its own or of another squad's."""

    in_battle = LegalOrder("by")

    unit: PieceId
    medic: bool | None = None
    by: PieceId | None = None

    def performers(self, table: Table) -> list[Piece]:
        return [piece for piece in self.pieces(table) if piece.id == (self.by or self.unit)][:1]

    def plan(self, table: Table, actor: Actor) -> tuple[Unit, Squad]:
        unit = own_piece(table, actor, self.unit, Unit)
        if not unit.who_is("wounded"):
            raise Refusal(f"{unit.name} has no untreated wounded. /show lists who is hurt.")
        carers = own_unit(table, actor, self.by, Squad) if self.by else unit
        if not (isinstance(carers, Squad) and carers.fit):
            raise Refusal(f"{unit.name} can't treat its own wounded. Add by: and a squad of yours that can.")
        require_actions(table, carers, REORGANISING)
        require_calm(table, carers)
        if not ground_under(table, unit, carers).in_contact(unit, carers):
            raise Refusal(f"{carers.name} must be next to {unit.name}, with no wall between. Move it there first.")
        return unit, carers

    def apply(self, ctx: ActionContext, plan: tuple[Unit, Squad]) -> Treated:
        unit, carers = plan[0], activate(ctx, plan[1], REORGANISING)
        rules, wounded = rules_of(ctx.table), unit.who_is("wounded")
        helped = carers.medic_figure in carers.fit if self.medic is None else self.medic
        medic = rules.casualties.medic if helped else 0
        faces = ctx.roll("treatment", 6, len(wounded), piece=show(ctx, unit))
        fates = {figure: prognosis(rules, face + medic) for figure, face in zip(wounded, faces, strict=True)}
        patients = set_health(ctx, unit, fates)
        report(ctx, unit)
        return Treated(unit, carers, medic, faces, patients)


@dataclass(frozen=True)
class Repaired(InSight):
    """A vehicle has tried to bring its systems back."""

    vehicle: Afv
    face: int
    working: bool

    def named(self) -> Mentions:
        return [self.vehicle]


class RepairCommand(OrderCommand, tag="Repair"):
    """/squad repair, as typed."""

    vehicle: str

    def resolve(self, ctx: ActionContext) -> "Repair":
        return Repair(vehicle=names.acting(ctx, self.vehicle, Afv, "vehicle").id)


class Repair(Order[Afv], tag="sg.repair", command="squad repair", by="vehicle"):
    """Try to bring a vehicle's systems back."""

    in_battle = LegalOrder()

    vehicle: PieceId

    def plan(self, table: Table, actor: Actor) -> Afv:
        vehicle = own_unit(table, actor, self.vehicle, Afv)
        if not vehicle.systems_out:
            raise Refusal(f"{vehicle.name}'s systems are working. Other damage lasts until /roster reset.")
        require_actions(table, vehicle)
        return vehicle

    def apply(self, ctx: ActionContext, plan: Afv) -> Repaired:
        vehicle = activate(ctx, plan)
        face = ctx.die("repair", 6, piece=vehicle)
        vehicle = ctx.put(vehicle.but(systems_out=face < rules_of(ctx.table).armor.repair))
        report(ctx, vehicle)
        return Repaired(vehicle, face, not vehicle.systems_out)


class BailOutCommand(OrderCommand, tag="BailOut"):
    """/squad bail-out, as typed. With no squad, it asks which."""

    vehicle: str
    squad: str | None = None

    def resolve(self, ctx: ActionContext) -> "BailOut":
        wreck = names.placed(ctx, self.vehicle, Afv, "vehicle")
        return BailOut(vehicle=wreck.id, squad=names.acting(ctx, self.squad or _ask_who(ctx, wreck), Squad, "squad").id)


class BailOut(Order[tuple[Afv, Squad]], tag="sg.bail-out", command="squad bail-out"):
    """The occupant roll for a squad that rode in a vehicle without /squad embark."""

    vehicle: PieceId
    squad: PieceId

    def plan(self, table: Table, actor: Actor) -> tuple[Afv, Squad]:
        wreck = seen_piece(table, actor, self.vehicle, Afv)
        if wreck.hull == "intact":
            raise Refusal(f"{wreck.name} isn't knocked out, so its passengers can just /squad move.")
        if table.battle:
            raise Refusal("In a battle, passengers bail out by themselves when their vehicle is knocked out.")
        return wreck, own_unit(table, actor, self.squad, Squad)

    def apply(self, ctx: ActionContext, plan: tuple[Afv, Squad]) -> BailedOut:
        return bail_out(ctx, plan[0], show(ctx, plan[1]))


def _ask_who(ctx: ActionContext, wreck: Afv) -> str:
    table = ctx.table
    friends = [s for s in table.every(Squad) if s.side == wreck.side and s.fit and controls(table, ctx.actor.id, s)]
    if not friends:
        raise Refusal(f"You have no squad that could be aboard {wreck.name}. Its own player says who was.")
    raise NeedsChoice(f"Who was aboard {wreck.name}?", "squad", {squad.ref: squad.name for squad in friends})
