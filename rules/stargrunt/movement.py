"""Moving: twice a die in inches, when it is a combat move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.engine.scene import Scene
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.turn import Order, activate, as_seen, assume, own, report, require_able

MAX_INCHES = 999

Inches: TypeAlias = Annotated[float, Field(ge=0, le=MAX_INCHES)]


def inches(faces: Sequence[int]) -> int:
    return 2 * sum(faces)


def arrives(faces: Sequence[int], distance: float | None) -> bool:
    return distance is None or inches(faces) >= distance


@dataclass(frozen=True)
class Advance:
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
    unit: Unit
    advance: Advance


class MoveUnit(Order, tag="MoveUnit"):
    squad: str
    combat: bool = True
    cover: Cover | None = None
    defences: bool | None = None

    @property
    def command(self) -> str:
        return "squad move"

    def run(self, scene: Scene) -> UnitMoved:
        unit = own(scene, self.squad, Unit)
        require_able(unit, "move")
        moved = as_seen(scene, activate(scene, unit).having_moved(), cover=self.cover, defences=self.defences)
        assume(scene, {"ends in the open": self.cover is None and not self.defences})
        faces = scene.roll("move", unit.move_die, piece=unit) if self.combat else ()
        report(scene, moved)
        return UnitMoved(moved, Advance(unit.move_die, faces))
