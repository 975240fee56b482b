"""After the hit: treating the wounded, repairing systems, and getting out of a wreck."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsChoice, Refusal
from rules.engine import names
from rules.engine.permissions import controls, own_piece, seen_piece
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.stargrunt.combat.casualties import Blast, Casualty, blast, set_health
from rules.stargrunt.combat.penetration import force_inside
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Health, Unit
from rules.stargrunt.morale.trials import check_morale
from rules.stargrunt.turn import Order, OrderCommand, activate, own_unit, report, require_actions

REPAIRED = 5  # or more, on a d6


def prognosis(total: int) -> Health:
    return "dead" if total <= 2 else "stabilised" if total <= 5 else "fit"


@dataclass(frozen=True)
class Treated:
    """A unit's wounded have been treated."""

    unit: Unit
    carers: Squad
    medic: bool
    faces: tuple[int, ...]
    patients: tuple[Casualty, ...]


class TreatCommand(OrderCommand, tag="Treat"):
    """/squad treat, as typed."""

    squad: str
    medic: bool | None = None
    by: str | None = None

    def resolve(self, scene: Scene) -> "Treat":
        unit = names.acting(scene, self.squad, Unit, "squad")
        return Treat(
            unit=unit.id, medic=self.medic, by=names.acting(scene, self.by, Squad, "by").id if self.by else None
        )


class Treat(Order[tuple[Unit, Squad]], tag="sg.treat", command="squad treat"):
    """Treat all of a unit's wounded, for an action of its own or of another squad's."""

    unit: PieceId
    medic: bool | None = None
    by: PieceId | None = None

    def plan(self, table: Table, actor: Actor) -> tuple[Unit, Squad]:
        unit = own_piece(table, actor, self.unit, Unit)
        if not unit.who_is("wounded"):
            raise Refusal(f"{unit.name} has no untreated wounded. /show lists who is hurt.")
        carers = own_unit(table, actor, self.by, Squad) if self.by else unit
        if not (isinstance(carers, Squad) and carers.fit):
            raise Refusal(f"{unit.name} can't treat its own wounded. Add by: and a squad of yours that can.")
        require_actions(carers)
        return unit, carers

    def apply(self, scene: Scene, plan: tuple[Unit, Squad]) -> Treated:
        unit, carers = plan[0], activate(scene, plan[1])
        wounded = unit.who_is("wounded")
        medic = carers.medic_figure in carers.fit if self.medic is None else self.medic
        faces = scene.roll("treatment", 6, len(wounded), piece=scene.reveal(unit))
        fates = {figure: prognosis(face + medic) for figure, face in zip(wounded, faces, strict=True)}
        patients = set_health(scene, unit, fates)
        report(scene, unit)
        return Treated(unit, carers, medic, faces, patients)


@dataclass(frozen=True)
class Repaired:
    """A vehicle has tried to bring its systems back."""

    vehicle: Afv
    face: int
    working: bool


class RepairCommand(OrderCommand, tag="Repair"):
    """/squad repair, as typed."""

    vehicle: str

    def resolve(self, scene: Scene) -> "Repair":
        return Repair(vehicle=names.acting(scene, self.vehicle, Afv, "vehicle").id)


class Repair(Order[Afv], tag="sg.repair", command="squad repair"):
    """Try to bring a vehicle's systems back."""

    vehicle: PieceId

    def plan(self, table: Table, actor: Actor) -> Afv:
        vehicle = own_unit(table, actor, self.vehicle, Afv)
        if not vehicle.systems_out:
            raise Refusal(f"{vehicle.name}'s systems are working. Other damage lasts until /roster reset.")
        return vehicle

    def apply(self, scene: Scene, plan: Afv) -> Repaired:
        vehicle = activate(scene, plan)
        face = scene.die("repair", 6, piece=vehicle)
        vehicle = scene.put(vehicle.but(systems_out=face < REPAIRED))
        report(scene, vehicle)
        return Repaired(vehicle, face, not vehicle.systems_out)


@dataclass(frozen=True)
class BailedOut:
    """A squad has got out of a wreck."""

    wreck: Afv
    passengers: Blast


class BailOutCommand(OrderCommand, tag="BailOut"):
    """/squad bail-out, as typed. With no squad, it asks which."""

    vehicle: str
    squad: str | None = None

    def resolve(self, scene: Scene) -> "BailOut":
        wreck = names.placed(scene, self.vehicle, Afv, "vehicle")
        return BailOut(
            vehicle=wreck.id, squad=names.acting(scene, self.squad or _ask_who(scene, wreck), Squad, "squad").id
        )


class BailOut(Order[tuple[Afv, Squad]], tag="sg.bail-out", command="squad bail-out"):
    """Who rides in what is the players' to track, so passengers take their occupant roll when named."""

    vehicle: PieceId
    squad: PieceId

    def plan(self, table: Table, actor: Actor) -> tuple[Afv, Squad]:
        wreck = seen_piece(table, actor, self.vehicle, Afv)
        if wreck.hull == "intact":
            raise Refusal(f"{wreck.name} isn't knocked out, so its passengers can just /squad move.")
        return wreck, own_unit(table, actor, self.squad, Squad)

    def apply(self, scene: Scene, plan: tuple[Afv, Squad]) -> BailedOut:
        wreck, squad = plan[0], scene.reveal(plan[1])
        passengers = blast(scene, squad, force_inside(wreck))
        check_morale(scene, squad)
        report(scene, squad)
        return BailedOut(wreck, passengers)


def _ask_who(scene: Scene, wreck: Afv) -> str:
    table = scene.table
    friends = [s for s in table.every(Squad) if s.side == wreck.side and s.fit and controls(table, scene.actor.id, s)]
    if not friends:
        raise Refusal(f"You have no squad that could be aboard {wreck.name}. Its own player says who was.")
    raise NeedsChoice(f"Who was aboard {wreck.name}?", "squad", {squad.ref: squad.name for squad in friends})
