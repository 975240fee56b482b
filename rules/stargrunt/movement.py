"""Moving: twice a die in inches, when it is a combat move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.engine import names
from rules.engine.action import Assumed
from rules.engine.request import Request
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.turn import Order, OrderCommand, activate, as_reported, assumed, own_unit, report, require_able

MAX_INCHES = 999

Inches: TypeAlias = Annotated[float, Field(ge=0, le=MAX_INCHES)]


def inches(faces: Sequence[int]) -> int:
    return 2 * sum(faces)


def arrives(faces: Sequence[int], distance: float | None) -> bool:
    return distance is None or inches(faces) >= distance


@dataclass(frozen=True)
class Advance:
    """The dice of one or more combat moves."""

    sides: int
    faces: tuple[int, ...]  # none when no distance was given
    distance: float | None = None

    @property
    def arrived(self) -> bool:
        return arrives(self.faces, self.distance)


def advance(scene: Scene, unit: Unit, distance: float | None, moves: int) -> Advance:
    """Close on the enemy, in up to that many combat moves."""
    scene.put(scene.latest(unit).having_moved())
    faces: list[int] = []
    while len(faces) < moves and not arrives(faces, distance):
        faces.append(scene.die("move", unit.move_die, piece=unit))
    return Advance(unit.move_die, tuple(faces), distance)


@dataclass(frozen=True)
class UnitMoved:
    """A unit has moved."""

    unit: Unit
    advance: Advance


class _MoveOptions(Request):
    combat: bool = True
    cover: Cover | None = None
    defences: bool | None = None


class MoveUnitCommand(_MoveOptions, OrderCommand, tag="MoveUnit"):
    """/squad move, as typed."""

    squad: str

    def resolve(self, scene: Scene) -> "MoveUnit":
        return MoveUnit(unit=names.acting(scene, self.squad, Unit, "squad").id, **self.options(_MoveOptions))


class MoveUnit(_MoveOptions, Order[Unit], tag="sg.move", command="squad move"):
    """Roll a combat move, or note an ordinary one. Its plan is the unit where it ends."""

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Unit:
        unit = own_unit(table, actor, self.unit, Unit)
        require_able(unit, "move")
        return as_reported(unit.having_moved(), cover=self.cover, defences=self.defences)

    def asides(self, table: Table, plan: Unit) -> list[Assumed]:
        return assumed({"ends in the open": self.cover is None and not self.defences})

    def apply(self, scene: Scene, plan: Unit) -> UnitMoved:
        moved = activate(scene, scene.put(plan))
        faces = scene.roll("move", moved.move_die, piece=moved) if self.combat else ()
        report(scene, moved)
        return UnitMoved(moved, Advance(moved.move_die, faces))
