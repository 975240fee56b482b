"""How far a unit goes: its base move, or twice a die of that size for a combat move."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.engine.context import ActionContext
from rules.map.hexes import Hex
from rules.stargrunt.ground.routes import Route
from rules.stargrunt.ground.standing import go
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit

MAX_INCHES = 999
DIE_STEP = 2  # sides

Inches: TypeAlias = Annotated[float, Field(ge=0, le=MAX_INCHES)]


def move_die(unit: Unit) -> int:
    """The sides of its combat move's die, which are also its inches for an ordinary move."""
    carries = isinstance(unit, Squad) and (unit.encumbered or unit.carried)
    return unit.base_move - DIE_STEP if carries else unit.base_move


def inches(faces: Sequence[int]) -> int:
    return 2 * sum(faces)


def farthest(sides: int, moves: int = 1) -> int:
    """What so many combat moves cover at best."""
    return inches([sides] * moves)


def arrives(faces: Sequence[int], distance: float | None) -> bool:
    return distance is None or inches(faces) >= distance


def needed(route: Route) -> float:
    """What a combat move must roll to cover a route. One hex needs no roll."""
    return route.cost if route.hexes[2:] else 0


@dataclass(frozen=True)
class Advance:
    """The dice of one or more combat moves."""

    sides: int
    faces: tuple[int, ...]  # none when no distance was given
    distance: float | None = None
    path: tuple[Hex, ...] = ()  # where it went on the map, the start first

    @property
    def arrived(self) -> bool:
        return arrives(self.faces, self.distance)


def advance(ctx: ActionContext, unit: Unit, distance: float | None, moves: int, route: Route | None = None) -> Advance:
    """Close on the enemy in up to that many combat moves, which on the map take it along the route."""
    sides = move_die(ctx.put(ctx.latest(unit).having_moved()))
    faces: list[int] = []
    while len(faces) < moves and not arrives(faces, distance):
        faces.append(ctx.die("move", sides, piece=unit))
    path = (route if arrives(faces, distance) else route.within(inches(faces))).hexes if route else ()
    if path:
        go(ctx, unit, path)
    return Advance(sides, tuple(faces), distance, path)
