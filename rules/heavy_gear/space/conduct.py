"""How a spacecraft moves, for the rules, the menus and the computer. It takes damage as any vehicle does."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.ground.threats import points_of_interest
from rules.engine.missions.leaving import LeaveMap
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.damage.systems import Wreckage
from rules.heavy_gear.kinds.conduct import Conduct, Gait, Impact, conduct
from rules.heavy_gear.kinds.vehicles import VehicleConduct
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.options import DriveOptions, MoveOptions
from rules.heavy_gear.prices.measures import Measures, measures
from rules.heavy_gear.space import flight
from rules.heavy_gear.space.courses import navigator
from rules.heavy_gear.space.flight import FlightPlan, Fly
from rules.heavy_gear.space.spacecraft import Spacecraft
from rules.map.bearings import facing_toward
from rules.map.hex_map import HexMap
from rules.map.hexes import FACINGS, Facing, Hex
from rules.map.layout import Position
from rules.map.paths import HexPath, Step
from rules.map.step_costs import StepCosts
from rules.map.terrain import Terrain

ADRIFT = 100  # the peril of giving no move, which is worse than any move's. It is finite, as plans add it up


class SpacecraftConduct(Conduct[Spacecraft]):
    """A spacecraft's moves: one a round, to within its thrust of where it would drift."""

    def suffer(self, ctx: ActionContext, impact: Impact) -> Wreckage:
        return VehicleConduct(self.piece, self.table).suffer(ctx, impact)

    def gaits(self) -> list[Gait]:
        """At its thrust in hexes a round it can still stop anywhere."""
        return [Gait(_round_the_rocks(layout(self.table).terrain), self.piece.current_thrust)]

    def is_stuck(self) -> bool:
        return self.piece.turn.moved

    def peril(self, place: Hex, after: Spacecraft) -> float:
        if self.piece.turn.moved or not (after.turn.moved or after.velocity.speed):
            return 0
        if not after.turn.moved:
            return ADRIFT
        pilot = navigator(self.table, self.piece)
        if pilot.exit_by(course := pilot.choices[place]):
            return -1  # which is better than to stop at the edge
        return 0 if course.arrives and pilot.can_stop_after(course) else 1 + course.speed / 10

    def finish(self, ctx: ActionContext, *, round_over: bool) -> None:
        """One that was given no move drifts, and at the round's end any move that still waits is completed."""
        craft, at = self.piece, self.table.position(self.piece)
        if craft.out_of_action or at is None or isinstance(ctx.action, LeaveMap):
            return
        told = len(ctx.events)
        if craft.origin and round_over:
            flew = flight.carry_on(ctx, craft, may_ask=False)
        elif craft.velocity.speed and not craft.turn.moved:
            plan = FlightPlan(craft, navigator(self.table, craft).drift, at.facing)
            flew = flight.set_out(ctx, plan, may_ask=not round_over)
        else:
            super().finish(ctx, round_over=round_over)
            return
        if flight.may_be_told(ctx, craft):
            ctx.events.insert(told, flew)  # before whatever it ran into

    def require_move_off(self) -> None:
        craft, pilot = self.piece, navigator(self.table, self.piece)
        beyond = (place for place in pilot.start.neighbours() if place not in layout(self.table).terrain)
        if craft.turn.moved:
            raise Refusal(f"{craft.name} has made its one move of the round. It can leave in the next.")
        if not (pilot.exit_by(pilot.drift) or any(pilot.thrust_for(place) <= craft.thrust_left for place in beyond)):
            raise Refusal(f"{craft.name} hasn't the thrust to leave this round. Bring it round first.")

    def moves_from(self, view: TableView, at: Position) -> Iterator[Action[Any]]:
        yield from (self.order_for(path.end, path.facing, self.piece) for path in self._paths(view))
        yield from (Fly(piece=self.piece.id, facing=other) for other in FACINGS if other != at.facing)

    def declarations(self) -> Iterator[Action[Any]]:
        speed, left = self.piece.hexes_moved, self.piece.thrust_left
        return (Move(movers=(self.piece.id,), hexes=hexes) for hexes in range(max(0, speed - left), speed + left + 1))

    def ways(self, view: TableView, most: int) -> Iterator[tuple[HexPath, Spacecraft]]:
        pilot = navigator(view, self.piece)
        for path in self._paths(view):
            yield path, flight.launched(self.piece, pilot.choices[path.end], path.cost)

    def order(self, waypoints: Sequence[Hex], facing: Facing | None, options: DriveOptions) -> Fly:
        if options.are_for_vehicles:
            raise Refusal(f"{self.piece.name} flies by thrust, with no modes or hull-down. Give only to and facing.")
        if waypoints[1:]:
            raise Refusal(f"{self.piece.name} flies in a straight line. Give one hex.")
        return Fly(piece=self.piece.id, to=waypoints[0] if waypoints else None, facing=facing)

    def order_for(self, place: Hex, facing: Facing | None, after: Spacecraft) -> Fly:
        course = navigator(self.table, self.piece).choices[place]
        return Fly(piece=self.piece.id) if course.leaves else Fly(piece=self.piece.id, to=course.aim, facing=facing)

    def shifts(self, move: MoveOptions) -> bool:
        return bool(move.hexes)

    def overrules_map(self, move: MoveOptions) -> bool:
        return False  # `declaring` refuses that

    def declaring(self, move: MoveOptions) -> Spacecraft:
        """With no map its velocity is only a speed, which each point of thrust changes by one hex."""
        craft = self.piece
        if move.mode:
            raise Refusal(f"{craft.name} flies by thrust, with no modes. Leave mode out.")
        if move.hexes is None:
            return craft
        if self.table.position(craft):
            raise Refusal(f"The map measures {craft.name}'s move. Give to, or correct its velocity with /edit.")
        speed, left = craft.hexes_moved, craft.thrust_left
        if abs(move.hexes - speed) > left:
            raise Refusal(
                f"{craft.name}'s speed is {speed}, and it has {left} thrust left this round. "
                f"Give {max(0, speed - left)} to {speed + left} hexes."
            )
        return craft.burning(abs(move.hexes - speed)).but(hexes=move.hexes)

    def _paths(self, view: TableView) -> Iterator[HexPath]:
        """Each costs its thrust, and ends facing whatever matters most."""
        pilot, sights = navigator(view, self.piece), points_of_interest(view, self.piece)
        for place, course in () if self.piece.turn.moved else pilot.choices.items():
            facing, thrust = facing_toward(place, min(sights, key=place.distance)), pilot.thrust_for(course.aim)
            yield HexPath(tuple(Step(each, facing, thrust) for each in course.hexes), facing, thrust)


@lru_cache(maxsize=4)
def _round_the_rocks(hex_map: HexMap) -> StepCosts:
    return StepCosts(hex_map, lambda start, end: None if hex_map.terrain_at(end) is Terrain.IMPASSABLE else 1)


@measures.register
def _measures(craft: Spacecraft, table: Table) -> Measures:
    """For its price, its thrust is its speed."""
    return measures.dispatch(Vehicle)(craft, table)._replace(speed=craft.thrust)


conduct.register(Spacecraft, SpacecraftConduct)
