"""Combat moves, each a multiple of a die of the unit's base move, and closing on an enemy with them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.engine.context import ActionContext
from rules.map.hexes import Hex
from rules.stargrunt.ground.routes import Route
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.mines.attack import cross
from rules.stargrunt.models.unit import Unit

MAX_INCHES = 999

Inches: TypeAlias = Annotated[float, Field(ge=0, le=MAX_INCHES)]


@dataclass(frozen=True)
class Approach:
    """The combat moves that a unit has for covering a distance."""

    sides: int
    multiple: int  # inches for each point rolled
    moves: int
    distance: float | None = None  # with none, it is taken to be within reach
    route: Route | None = None

    def inches(self, faces: Sequence[int]) -> int:
        return self.multiple * sum(faces)

    @property
    def farthest(self) -> int:
        return self.inches([self.sides] * self.moves)

    def arrives(self, faces: Sequence[int]) -> bool:
        return self.distance is None or self.inches(faces) >= self.distance

    def chance(self, rolled: Sequence[int] = ()) -> Fraction:
        """Of arriving, when some of its dice may have been rolled already."""
        throws = list(product(range(1, self.sides + 1), repeat=self.moves - len(rolled)))
        return Fraction(sum(self.arrives((*rolled, *faces)) for faces in throws), len(throws))


@dataclass(frozen=True)
class Advance:
    """An approach, with its dice."""

    approach: Approach
    faces: tuple[int, ...]  # none when no distance was given
    path: tuple[Hex, ...] = ()  # where it went on the map, the start first
    mined: bool = False  # mines stopped it

    @property
    def inches(self) -> int:
        return self.approach.inches(self.faces)

    @property
    def arrived(self) -> bool:
        return self.approach.arrives(self.faces) and not self.mined


def combat_moves(rules: StargruntRules, unit: Unit, moves: int = 1, distance: float | None = None) -> Approach:
    return Approach(unit.move_die(rules), rules.movement.combat_multiple, moves, distance)


def advance(ctx: ActionContext, unit: Unit, approach: Approach, rolled: Sequence[int] = ()) -> Advance:
    """Roll whichever of its moves it still needs. On the map they take it along the route."""
    ctx.put(ctx.latest(unit).having_moved())
    faces, route = tuple(rolled), approach.route
    while len(faces) < approach.moves and not approach.arrives(faces):
        faces += (ctx.die("move", approach.sides, piece=unit),)
    if route is None:
        return Advance(approach, faces)
    path = (route if approach.arrives(faces) else route.within(approach.inches(faces))).hexes
    crossing = cross(ctx, unit, path)
    return Advance(approach, faces, tuple(crossing.hexes), crossing.mined)
