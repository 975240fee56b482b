"""After the hit: treating the wounded, repairing systems, and getting out of a wreck."""

from dataclasses import dataclass

from rules.core.refusals import NeedsChoice, Refusal
from rules.engine import names
from rules.engine.permissions import controls
from rules.engine.scene import Scene
from rules.stargrunt.combat.casualties import Blast, Casualty, blast, set_health
from rules.stargrunt.combat.penetration import force_inside
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Health, Unit
from rules.stargrunt.morale.trials import check_morale
from rules.stargrunt.turn import Order, activate, own, report

REPAIRED = 5  # or more, on a d6


def prognosis(total: int) -> Health:
    return "dead" if total <= 2 else "stabilised" if total <= 5 else "fit"


@dataclass(frozen=True)
class Treated:
    unit: Unit
    carers: Squad
    medic: bool
    faces: tuple[int, ...]
    patients: tuple[Casualty, ...]


class Treat(Order, tag="Treat"):
    squad: str
    medic: bool | None = None
    by: str | None = None

    @property
    def command(self) -> str:
        return "squad treat"

    def run(self, scene: Scene) -> Treated:
        unit = names.acting(scene, self.squad, Unit, "squad")
        wounded = unit.who_is("wounded")
        if not wounded:
            raise Refusal(f"{unit.name} has no untreated wounded. /show lists who is hurt.")
        carers = own(scene, self.by, Squad, "by") if self.by else unit
        if not (isinstance(carers, Squad) and carers.fit):
            raise Refusal(f"{unit.name} can't treat its own wounded. Add by: and a squad of yours that can.")
        carers = activate(scene, carers)
        medic = carers.medic_figure in carers.fit if self.medic is None else self.medic
        faces = scene.roll("treatment", 6, len(wounded), piece=scene.reveal(unit))
        fates = {figure: prognosis(face + medic) for figure, face in zip(wounded, faces, strict=True)}
        patients = set_health(scene, unit, fates)
        report(scene, unit)
        return Treated(unit, carers, medic, faces, patients)


@dataclass(frozen=True)
class Repaired:
    vehicle: Afv
    face: int
    working: bool


class Repair(Order, tag="Repair"):
    vehicle: str

    @property
    def command(self) -> str:
        return "squad repair"

    def run(self, scene: Scene) -> Repaired:
        vehicle = own(scene, self.vehicle, Afv, "vehicle")
        if not vehicle.systems_out:
            raise Refusal(f"{vehicle.name}'s systems are working. Other damage lasts until /roster reset.")
        vehicle = activate(scene, vehicle)
        face = scene.die("repair", 6, piece=vehicle)
        vehicle = scene.put(vehicle.but(systems_out=face < REPAIRED))
        report(scene, vehicle)
        return Repaired(vehicle, face, not vehicle.systems_out)


@dataclass(frozen=True)
class BailedOut:
    wreck: Afv
    passengers: Blast


class BailOut(Order, tag="BailOut"):
    """Who rides in what is the players' to track, so passengers take their occupant roll when named."""

    vehicle: str
    squad: str | None = None

    @property
    def command(self) -> str:
        return "squad bail-out"

    def run(self, scene: Scene) -> BailedOut:
        wreck = scene.involve(names.existing(scene.table, scene.actor.id, self.vehicle, Afv, "vehicle"))
        if wreck.hull == "intact":
            raise Refusal(f"{wreck.name} isn't knocked out, so its passengers can just /squad move.")
        squad = scene.reveal(own(scene, self.squad or _ask_who(scene, wreck), Squad))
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
