"""Combat moves, each a multiple of a die of the unit's base move, and closing on an enemy with them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.state import Table
from rules.map.bearings import facing_toward
from rules.map.hexes import Hex
from rules.stargrunt.ground.routes import Route, Router
from rules.stargrunt.ground.sight import hex_of, hex_width, inches_between
from rules.stargrunt.ground.standing import go
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules import StargruntRules, rules_of
from rules.stargrunt.models.unit import ACTIONS, Unit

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

    @property
    def inches(self) -> int:
        return self.approach.inches(self.faces)

    @property
    def arrived(self) -> bool:
        return self.approach.arrives(self.faces)


def combat_moves(rules: StargruntRules, unit: Unit, moves: int = 1, distance: float | None = None) -> Approach:
    return Approach(unit.move_die(rules), rules.movement.combat_multiple, moves, distance)


def to_contact(table: Table, unit: Unit, enemy: Unit, typed: float | None, reserved: Collection[Hex] = ()) -> Approach:
    """A whole activation's approach to a free hex beside the enemy. Friends are making for the `reserved` hexes."""
    approach = combat_moves(rules_of(table), unit, ACTIONS, typed)
    if not (goal := _within_reach(table, unit, enemy, approach.farthest)):
        return approach
    router, most = Router(table, unit), approach.farthest
    whole = router.into(goal, most, not_from={*router.taken, *reserved})
    route = whole.stopped_after(len(whole.hexes) - 2) if whole else None
    if route is None or not route.arrives(most):
        raise Refusal(f"{unit.name} has no way to a free hex beside {enemy.name}, in the {most}″ that it could cover.")
    return replace(approach, distance=route.needed if typed is None else typed, route=route)


def through_enemy(table: Table, unit: Unit, enemy: Unit, typed: float | None) -> Approach:
    """One move's approach to the enemy's hex over ground that doesn't slow it, then straight on to a free hex."""
    approach = combat_moves(rules_of(table), unit, 1, typed)
    if not (goal := _within_reach(table, unit, enemy, approach.farthest)):
        return approach
    router, most = Router(table, unit, "unslowed"), approach.farthest
    run_up = router.into(goal, most)
    if run_up is None or not run_up.arrives(most):
        raise Refusal(f"{unit.name} has no way to {enemy.name} within {most}″, over ground that doesn't slow it.")
    route, heading = run_up, facing_toward(*run_up.hexes[-2:])
    while route.end in router.taken:
        ahead = route.end.neighbour(heading)
        if ahead not in land_of(table).map or router.step_cost(route.end, ahead) is None:
            raise Refusal(f"{unit.name} needs clear going beyond the squad too, and {route.end} has none ahead.")
        route = Route((*route.hexes, ahead), (*route.costs, route.cost + hex_width(table)), router.taken)
    return replace(approach, distance=run_up.needed if typed is None else typed, route=route)


def _within_reach(table: Table, unit: Unit, enemy: Unit, most: int) -> Hex | None:
    """The enemy's hex, if both are on the map. One that is too far for any route is refused."""
    start, goal = hex_of(table, unit), hex_of(table, enemy)
    if start and goal and inches_between(table, start, goal) - hex_width(table) > most:
        raise Refusal(f"{enemy.name} is beyond the {most}″ that {unit.name} could cover at best. Get closer.")
    return start and goal


def advance(ctx: ActionContext, unit: Unit, approach: Approach, rolled: Sequence[int] = ()) -> Advance:
    """Roll whichever of its moves it still needs. On the map they take it along the route."""
    ctx.put(ctx.latest(unit).having_moved())
    faces, route = tuple(rolled), approach.route
    while len(faces) < approach.moves and not approach.arrives(faces):
        faces += (ctx.die("move", approach.sides, piece=unit),)
    if route is None:
        return Advance(approach, faces)
    path = (route if approach.arrives(faces) else route.within(approach.inches(faces))).hexes
    go(ctx, unit, path)
    return Advance(approach, faces, path)
