"""The ground between units: the hex map, or the players' own table, which is known only by what they type."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.core.refusals import Refusal
from rules.engine.ground.measuring import Ground, MapGround
from rules.engine.ground.placing import require_position
from rules.engine.models.state import Table
from rules.map.hexes import Hex
from rules.stargrunt.combat.shot import Line
from rules.stargrunt.ground.routes import Route, Router
from rules.stargrunt.ground.sight import (
    facing_struck,
    hex_width,
    in_sight,
    inches_between,
    on_the_ground,
    require_sight,
)
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.house_rules.values import AssaultGround
from rules.stargrunt.models.unit import Facing, Unit
from rules.stargrunt.movement.advance import Approach


class TypedGround(Ground):
    """Miniatures, which their players measure. Here and on a map, a typed value beats a measured one."""

    def distance(self, one: Unit, other: Unit, typed: float | None = None) -> float | None:
        """In inches, if it is known."""
        return typed

    def line(self, shooter: Unit, target: Unit, inches: float | None, facing: Facing | None) -> Line:
        """How the target lies to the shooter. One that is out of sight is refused."""
        return Line(inches, target.shelter, target.dug_in, facing or "front")

    def to_contact(self, unit: Unit, enemy: Unit, approach: Approach, reserved: Collection[Hex] = ()) -> Approach:
        """The approach to a place beside the enemy. Friends are making for the `reserved` hexes."""
        return approach

    def through(self, unit: Unit, enemy: Unit, approach: Approach) -> Approach:
        """The approach to the enemy over ground that doesn't slow the unit, and straight on past it."""
        return approach

    def site(self, vehicle: Unit, approach: Approach) -> tuple[Facing, AssaultGround]:
        """The armor that an assault by that approach strikes, and the ground that the vehicle is on."""
        return "side", "open"

    def witnesses(self, vehicle: Unit, friends: Sequence[Unit], named: Sequence[Unit]) -> tuple[Unit, ...]:
        """Those of the friends who would see the vehicle destroyed."""
        return tuple(named)


class HexGround(MapGround):
    """The table's hex map."""

    def distance(self, one: Unit, other: Unit, typed: float | None = None) -> float:
        return inches_between(self.table, self.hex_of(one), self.hex_of(other)) if typed is None else typed

    def line(self, shooter: Unit, target: Unit, inches: float | None, facing: Facing | None) -> Line:
        start, end = self.hex_of(shooter), require_position(self.table, target)
        if inches is None:
            require_sight(self.table, shooter, start, end.hex, target.name)
            inches = inches_between(self.table, start, end.hex)
        facing = facing or facing_struck(rules_of(self.table), end, start)
        return Line(inches, target.shelter, target.dug_in, facing, start.distance(end.hex))

    def to_contact(self, unit: Unit, enemy: Unit, approach: Approach, reserved: Collection[Hex] = ()) -> Approach:
        most = self._require_reach(unit, enemy, approach)
        router = Router(self.table, unit)
        whole = router.into(self.hex_of(enemy), most, not_from={*router.taken, *reserved})
        route = whole.stopped_after(len(whole.hexes) - 2) if whole else None
        if route is None or not route.arrives(most):
            way = f"no way to a free hex beside {enemy.name}"
            raise Refusal(f"{unit.name} has {way}, in the {most}″ that it could cover.")
        return _along(approach, route, route.needed)

    def through(self, unit: Unit, enemy: Unit, approach: Approach) -> Approach:
        table, most = self.table, self._require_reach(unit, enemy, approach)
        router = Router(table, unit, "unslowed")
        run_up = router.into(self.hex_of(enemy), most)
        if run_up is None or not run_up.arrives(most):
            raise Refusal(f"{unit.name} has no way to {enemy.name} within {most}″, over ground that doesn't slow it.")
        route, heading = run_up, run_up.heading
        while route.end in router.taken:
            ahead = route.end.neighbour(heading)
            if ahead not in land_of(table).map or ahead in router.mined or router.step_cost(route.end, ahead) is None:
                raise Refusal(f"{unit.name} needs clear going beyond the squad too, and {route.end} has none ahead.")
            route = Route((*route.hexes, ahead), (*route.costs, route.cost + hex_width(table)), router.taken)
        return _along(approach, route, run_up.needed)

    def site(self, vehicle: Unit, approach: Approach) -> tuple[Facing, AssaultGround]:
        assert approach.route is not None
        rules, at = rules_of(self.table), require_position(self.table, vehicle)
        row = rules.terrain.get(land_of(self.table).map.terrain_at(at.hex))
        return facing_struck(rules, at, approach.route.end), row.assault if row else "open"

    def witnesses(self, vehicle: Unit, friends: Sequence[Unit], named: Sequence[Unit]) -> tuple[Unit, ...]:
        """Whoever is named, they are those with no wounded who are near and see it."""
        table, wreck, able = self.table, self.hex_of(vehicle), {unit.id for unit in friends if not unit.wounded}
        reach = rules_of(table).assault.witness_range
        near = ((unit, at) for unit, at in on_the_ground(table) if inches_between(table, at, wreck) <= reach)
        return tuple(unit for unit, at in near if unit.id in able and in_sight(table, at, wreck))

    def _require_reach(self, unit: Unit, enemy: Unit, approach: Approach) -> int:
        """The inches that the approach covers at best. An enemy that is too far for any route is refused."""
        most = approach.farthest
        if self.distance(unit, enemy) - hex_width(self.table) > most:
            raise Refusal(f"{enemy.name} is beyond the {most}″ that {unit.name} could cover at best. Get closer.")
        return most


def ground_under(table: Table, *units: Unit) -> TypedGround | HexGround:
    """The map, if they are all on it."""
    return HexGround(table) if all(map(table.position, units)) else TypedGround(table)


def _along(approach: Approach, route: Route, needed: float) -> Approach:
    return replace(approach, distance=needed if approach.distance is None else approach.distance, route=route)
