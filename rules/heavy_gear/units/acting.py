"""What comes with every action: finding who acts, and what happens to them as they do."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules.core.refusals import Refusal
from rules.engine import names
from rules.engine.action import CutShort
from rules.engine.scene import Scene
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import System, Vehicle
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.crew import F

SYSTEM_NAMES: dict[System, str] = {
    "sensors": "sensors",
    "comms": "comms",
    "ecm": "ECM",
    "eccm": "ECCM",
    "designator": "target designator",
}


@dataclass(frozen=True)
class CutDown:
    """Saturation fire stopped the piece before it could act."""

    piece: Fighter


def fighter(scene: Scene, typed: str | None, field: str, fits: Callable[[Fighter], bool] = lambda _: True) -> Fighter:
    """The actor's character or vehicle, able to act. A pilot acts through their vehicle."""
    table = scene.table
    found = names.acting(scene, typed, Fighter, field, lambda piece: fits(crew.unit(table, piece)))
    piece = scene.involve(crew.unit(scene.table, found))
    crew.require_able(scene.table, piece)
    return piece


def named(scene: Scene, typed: str, field: str) -> Fighter:
    """Anybody's character or vehicle. A pilot stands for their vehicle."""
    piece = names.named(scene, typed, Fighter, field)
    return scene.involve(crew.unit(scene.table, piece))


def foe(scene: Scene, typed: str, attacker: Fighter) -> Fighter:
    """What `attacker` acts against. A pilot is reached only through their vehicle, while it lasts."""
    found = names.target(scene, typed, Fighter, attacker)
    vehicle = crew.mount(scene.table, found)
    target = scene.involve(vehicle if vehicle and not vehicle.out_of_action else found)
    if target.id == attacker.id:
        raise Refusal(f"{found.name} is inside {attacker.name}. Name another target.")
    if target.out_of_action in ("dead", "destroyed"):
        fresh = f", or add one as “new {target.profile}”" if target.profile else ""
        raise Refusal(f"{target.name} is {target.out_of_action} already. Name another target{fresh}.")
    return target


def vehicle_with(scene: Scene, typed: str | None, system: System) -> Vehicle:
    piece = fighter(scene, typed, "unit", lambda p: isinstance(p, Vehicle) and p.rating(system) is not None)
    return require_system(piece, system)


def require_system(piece: Fighter, system: System) -> Vehicle:
    name = SYSTEM_NAMES[system]
    if not isinstance(piece, Vehicle):
        raise Refusal(f"{piece.name} is on foot, with no {name}. Name a vehicle, or /mount one.")
    if system in piece.damage.lost_systems:
        raise Refusal(f"{piece.name} has lost its {name}. /heal repairs it.")
    if piece.rating(system) is None:
        raise Refusal(f"{piece.name} has no {name}, whatever its crew's skill. /edit can fit one.")
    return piece


def require_action(piece: Fighter) -> None:
    if piece.turn.evasive and piece.turn.actions_taken >= piece.turn.bought_actions:
        manner = "evading" if isinstance(piece, Vehicle) else "in full defence"
        raise Refusal(f"{piece.name} is {manner}, which takes every action. Wait for the next round, or buy one.")


@contextmanager
def action(scene: Scene, piece: F) -> Iterator[F]:
    """Spend an action. This can roll dice, so it comes after every refusal.

    It yields the piece as it stands once any zone that it is exposed in has had its attack.
    """
    require_action(piece)
    sequence.open_combat(scene)
    piece = crew.reveal(scene, piece)
    if not sequence.by_leaders(scene.table) and sequence.initiative(scene.table, piece) is None:
        scene.tell(sequence.roll_initiative(scene, piece, late=True))
    zones.resolve_zone_attacks(scene, piece, forestalls=True)
    if crew.disabled(scene.table, scene.latest(piece)):
        raise CutShort(CutDown(scene.latest(piece)))
    yield scene.latest(piece)
    sequence.count_action(scene, piece)
