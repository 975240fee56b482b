"""A unit's ways to steady itself: rallying, shaking off suppression and going In Position."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier
from rules.engine import names
from rules.engine.action import Assumed
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import TABLES, Confidence, Cover, Unit
from rules.stargrunt.morale.trials import Tried, attempt, trial
from rules.stargrunt.turn import Order, OrderCommand, activate, as_reported, assumed, own_unit, report, require_actions


@dataclass(frozen=True)
class Rallied:
    """A unit has been rallied, or has failed to be."""

    unit: Unit
    tried: Tried
    now: Confidence


class RallyCommand(OrderCommand, tag="Rally"):
    """/squad rally, as typed."""

    squad: str
    leader: str | None = None

    def resolve(self, scene: Scene) -> "Rally":
        unit = names.acting(scene, self.squad, Unit, "squad")
        return Rally(unit=unit.id, leader=names.acting(scene, self.leader, Unit, "leader").id if self.leader else None)


class Rally(Order[tuple[Unit, Unit]], tag="sg.rally", command="squad rally"):
    """Try to raise a unit's confidence, for an action of its own leader's or of another's."""

    unit: PieceId
    leader: PieceId | None = None

    def plan(self, table: Table, actor: Actor) -> tuple[Unit, Unit]:
        unit = own_unit(table, actor, self.unit, Unit)
        if unit.confidence == "Confident":
            raise Refusal(f"{unit.name} is Confident already. Name a unit that has lost confidence.")
        leader = own_unit(table, actor, self.leader or self.unit, Unit)
        require_actions(leader)
        return unit, leader

    def asides(self, table: Table, plan: tuple[Unit, Unit]) -> list[Assumed]:
        return assumed({"rallied by its own leader": not self.leader})

    def apply(self, scene: Scene, plan: tuple[Unit, Unit]) -> Rallied:
        leader, unit = activate(scene, plan[1]), scene.reveal(plan[0])
        tried = attempt(scene, unit, trial(unit, "rally", Modifier(leader.lv, "rallying leader")))
        unit = scene.put(unit.heartened(1)) if tried.passed else unit
        report(scene, unit)
        return Rallied(unit, tried, unit.confidence)


@dataclass(frozen=True)
class Unsuppressed:
    """A unit has tried to remove a suppression marker."""

    unit: Unit
    tried: Tried


class UnsuppressCommand(OrderCommand, tag="Unsuppress"):
    """/squad unsuppress, as typed."""

    squad: str

    def resolve(self, scene: Scene) -> "Unsuppress":
        return Unsuppress(unit=names.acting(scene, self.squad, Unit, "squad").id)


class Unsuppress(Order[Unit], tag="sg.unsuppress", command="squad unsuppress"):
    """Try to remove one suppression marker."""

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Unit:
        unit = own_unit(table, actor, self.unit, Unit)
        if not unit.suppression:
            raise Refusal(f"{unit.name} has no suppression marker, so it is free to act.")
        require_actions(unit)
        return unit

    def apply(self, scene: Scene, plan: Unit) -> Unsuppressed:
        unit = activate(scene, plan)
        tried = attempt(scene, unit, trial(unit, "unsuppress"))
        if tried.passed:
            scene.put(unit.but(suppression=unit.suppression - 1))
        report(scene, unit)
        return Unsuppressed(unit, tried)


@dataclass(frozen=True)
class Positioned:
    """A squad has tried to go In Position."""

    squad: Squad
    tried: Tried


class TakePositionCommand(OrderCommand, tag="TakePosition"):
    """/squad position, as typed."""

    squad: str
    cover: Cover | None = None
    defences: bool | None = None

    def resolve(self, scene: Scene) -> "TakePosition":
        squad = names.acting(scene, self.squad, Squad, "squad")
        return TakePosition(squad=squad.id, cover=self.cover, defences=self.defences)


class TakePosition(Order[Squad], tag="sg.position", command="squad position"):
    """Try to go In Position."""

    squad: PieceId
    cover: Cover | None = None
    defences: bool | None = None

    def plan(self, table: Table, actor: Actor) -> Squad:
        squad = own_unit(table, actor, self.squad, Squad)
        if squad.in_position:
            raise Refusal(f"{squad.name} is in position already, and stays so until it moves.")
        require_actions(squad)
        return as_reported(squad, cover=self.cover, defences=self.defences)

    def asides(self, table: Table, plan: Squad) -> list[Assumed]:
        return assumed({_ground(plan): self.cover is None and not self.defences})

    def apply(self, scene: Scene, plan: Squad) -> Positioned:
        squad = activate(scene, scene.put(plan))
        threat = Modifier(TABLES["position_threat"][squad.shelter], _ground(squad))
        tried = attempt(scene, squad, trial(squad, "reaction", threat))
        report(scene, scene.put(squad.but(in_position=tried.passed)))
        return Positioned(squad, tried)


def _ground(squad: Squad) -> str:
    return "in the open" if squad.shelter == "none" else f"in {squad.shelter} cover"
