"""The lift in confidence when infantry destroy a vehicle, for them and for friends who see it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.refusals import Refusal
from rules.engine import names
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Confidence, Unit
from rules.stargrunt.turn import Order, in_play

INSPIRED = 5  # or more, on a d6


@dataclass(frozen=True)
class Heartened:
    unit: Unit
    face: int | None  # a witness's roll
    was: Confidence
    now: Confidence


@dataclass(frozen=True)
class Witnessed:
    squad: Squad
    witnesses: tuple[Heartened, ...]


def onlookers(table: Table, squad: Unit) -> list[Unit]:
    """Those who could be named as its witnesses."""
    friends = (unit for unit in table.every(Unit) if unit.side == squad.side and unit.id != squad.id)
    return [unit for unit in friends if not (unit.hidden or unit.out_of_action)]


def friends_named(scene: Scene, squad: Squad, typed: str) -> tuple[Unit, ...]:
    friends = tuple(in_play(unit) for unit in names.several(scene, typed, Unit) if unit.id != squad.id)
    for unit in friends:
        if unit.side != squad.side:
            raise Refusal(f"{unit.name} isn't on {squad.name}'s side. Name only friendly units as witnesses.")
        if unit.hidden:
            raise Refusal(f"Naming {unit.name} as a witness would give it away. Leave it out while it is hidden.")
    return friends


def celebrate(scene: Scene, squad: Squad, witnesses: Sequence[Unit]) -> None:
    """With no witnesses named, the player may still name them this turn."""
    scene.tell(_hearten(scene, scene.put(scene.latest(squad).this_turn(unwitnessed_kill=not witnesses)), None))
    for witness in witnesses:
        scene.tell(_look_on(scene, witness))


class NameWitnesses(Order, tag="NameWitnesses"):
    squad: str
    witnesses: tuple[str, ...] = ()

    @property
    def command(self) -> str:
        return "assault"

    def run(self, scene: Scene) -> Witnessed:
        squad = names.acting(scene, self.squad, Squad, "squad")
        if not squad.turn.unwitnessed_kill:
            raise Refusal("Witnesses check once, in the turn of the assault, and that chance has passed.")
        friends = friends_named(scene, squad, ",".join(self.witnesses))
        scene.put(squad.this_turn(unwitnessed_kill=False))
        return Witnessed(squad, tuple(_look_on(scene, friend) for friend in friends))


def _look_on(scene: Scene, witness: Unit) -> Heartened:
    return _hearten(scene, scene.latest(witness), scene.die("witness", 6, piece=witness))


def _hearten(scene: Scene, unit: Unit, face: int | None) -> Heartened:
    lifted = scene.put(unit.heartened(1)) if face is None or face >= INSPIRED else unit
    return Heartened(lifted, face, unit.confidence, lifted.confidence)
