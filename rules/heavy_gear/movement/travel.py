"""Carrying out a move hex by hex, with whatever the vehicle sees or runs into on the way."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rules.core.piece import Piece, Side
from rules.dice.silhouette import Check
from rules.engine.action import Action
from rules.engine.checks import check
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, OfPiece
from rules.engine.ground.moving import Journey
from rules.engine.ground.placing import layout, require_position
from rules.engine.orders.deferred import AT_ONCE, defer
from rules.engine.view import TableView
from rules.heavy_gear.combat import snap
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import terrain
from rules.heavy_gear.movement.routes import Router, hexes_moved
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.units import crew
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position
from rules.map.paths import MAX_WAYPOINTS, HexPath, Step

Halt = Literal["sighting", "blocked", "hit", "skid", "watched", "asked", "pinned"]


@dataclass(frozen=True)
class DrivePlan:
    """A path that the vehicle can pay for."""

    vehicle: Vehicle
    router: Router
    path: HexPath
    hull_down: bool  # at its end

    @property
    def cost(self) -> int:
        return self.router.cost(self.path)


@dataclass(frozen=True)
class SeenMoving(OfPiece[Fighter]):
    """Somebody else's move, as far as it was seen."""

    hexes: tuple[Hex, ...]
    end: Position | None  # None if it ended out of sight
    moved: bool  # or else it only turned, or was stopped where it stood


@dataclass(frozen=True)
class Drove(Event):
    """A move, as far as it went."""

    piece: Vehicle
    path: tuple[Hex, ...]  # the start first
    facing: Facing | None
    cost: int
    left: int = field(compare=False)
    halt: Halt | None = None
    goal: Hex | None = None  # where it was going, if it stopped short
    witnesses: tuple[frozenset[Side], ...] = field(default=(), compare=False)  # of each hex

    def told_to(self, audience: Audience) -> "Drove | SeenMoving | None":
        view = audience.view
        if view.shares([self.piece.side]):
            return self
        return seen_moving(view, self.piece, self.path, self.witnesses)


def seen_moving(
    view: TableView, piece: Fighter, path: Sequence[Hex], witnesses: Sequence[Set[Side]]
) -> SeenMoving | None:
    seen = tuple(place for place, sides in zip(path, witnesses, strict=True) if view.shares(sides))
    return SeenMoving(piece, seen, view.position(piece), len(path) > 1) if seen else None


@dataclass(frozen=True)
class Skidded(OfPiece[Vehicle]):
    """The Piloting test for turning right round at top speed."""

    check: Check
    threshold: int
    damage: int = 0  # of a fumble
    aftermath: Aftermath | None = None

    @property
    def held(self) -> bool:
        return not self.check.fumble and self.check.total >= self.threshold


def travel(
    ctx: ActionContext,
    plan: DrivePlan,
    rest: Callable[[tuple[Hex, ...]], Action[Any]],
    *,
    top: bool | None,
    press_on: bool,
) -> Drove:
    """`rest` makes the order to go on through some hexes, for a move that fire interrupts."""
    journey = _Driving(ctx, plan, rest, press_on=press_on)
    halt = journey.drive()
    vehicle = journey.finish(halt, top)
    if halt == "watched":
        defer(ctx, vehicle, journey.rest, AT_ONCE)
    if journey.path.steps[1:] and halt != "asked":
        snap.offer(ctx, vehicle, journey.ordered)
    router, path = replace(plan.router, vehicle=vehicle, reverse=False), journey.path
    return Drove(
        vehicle,
        path.hexes,
        require_position(ctx.table, vehicle).facing,
        vehicle.driving.spent - plan.vehicle.driving.spent,
        0 if crew.disabled(ctx.table, vehicle) else router.left(on_road=False),
        halt,
        plan.path.end if halt in ("sighting", "blocked") else None,
        tuple(journey.witnesses),
    )


class _Driving(Journey[Halt]):
    """A vehicle's move in progress. `path` is the part that has been travelled."""

    def __init__(
        self, ctx: ActionContext, plan: DrivePlan, rest: Callable[[tuple[Hex, ...]], Action[Any]], *, press_on: bool
    ) -> None:
        super().__init__(ctx, plan.vehicle)
        self.plan, self._rest, self._press_on = plan, rest, press_on
        self.path = plan.path.stopped_after(0)
        self._rules = rules_of(ctx.table).driving
        self._full = terrain.full_hexes(ctx.table, plan.vehicle)  # with what its side can't see

    @property
    def vehicle(self) -> Vehicle:
        return self.ctx.latest(self.plan.vehicle)

    @property
    def rest(self) -> Action[Any]:
        return self._rest(self.plan.path.hexes[len(self.path.steps) :][-MAX_WAYPOINTS:])

    @property
    def ordered(self) -> int:
        """The speed by which it defends on the way: all the hexes that it was ordered to move."""
        vehicle = self.plan.vehicle
        return hexes_moved(self.ctx.table, vehicle, vehicle.driving.entered + len(self.plan.path.steps) - 1)

    def drive(self) -> Halt | None:
        """Go along the planned path, and say what stopped it if anything did."""
        planned = self.plan.path
        if halt := self.follow([Position(hex=step.hex, facing=step.facing) for step in planned.steps[1:]]):
            return halt
        if self._skids(planned.facing):
            return "skid"
        self.path = planned
        return None

    def before_step(self, step: Position) -> Halt | None:
        if self._skids(step.facing):
            return "skid"
        if step.hex in self._full:
            return "blocked"
        self.path = self.plan.path.stopped_after(len(self.hexes))
        self._spend(arrived=False)
        return None

    def after_step(self, new_enemies: Sequence[Piece], onward: tuple[Hex, ...]) -> Halt | None:
        if (halt := self._fired_on(going_on=True)) or not onward:
            return halt
        if new_enemies and not self._press_on:
            return "sighting"
        return "watched" if snap.chances(self.ctx.table, self.vehicle, self.ordered) else None

    def finish(self, halt: Halt | None, top: bool | None) -> Vehicle:
        """Make the last turn, and note how it stands."""
        ctx, path = self.ctx, self.path
        vehicle = self._spend(arrived=halt is None)
        entry = path.steps[-1].facing
        turned = bool(entry and path.facing and entry.turns_to(path.facing) > 1)
        paid = turned or (vehicle.driving.paid_to_turn and not path.steps[1:])
        top_speed = vehicle.top_speed if top is None or (top and halt) else top
        band = "top speed" if top_speed and not vehicle.driving.at_top else vehicle.driving.band
        driving = vehicle.driving.but(entry_facing=entry, paid_to_turn=paid, band=band)
        vehicle = ctx.put(vehicle.but(driving=driving, top_speed=top_speed, hull_down=self.plan.hull_down and not halt))
        if not path.steps[1:] or path.facing != entry or vehicle.hull_down:  # or else the last step has seen to it
            self.turn(path.facing if path.steps[1:] or not halt else require_position(ctx.table, vehicle).facing)
        self.record()
        return self.vehicle

    def _spend(self, *, arrived: bool) -> Vehicle:
        """Charge the vehicle for the path so far."""
        planned, rising = self.plan.router, self._rules.hull_down * self.plan.vehicle.hull_down
        # On the way it may have risen from hull-down, but hasn't gone down again.
        extra = planned.extra if arrived else min(planned.extra, rising)
        router = Router(planned.view, self.plan.vehicle, planned.reverse, extra)
        return self.ctx.put(router.charged(self.vehicle, router.leg(self.path)))

    def _fired_on(self, *, going_on: bool) -> Halt | None:
        ctx, vehicle = self.ctx, self.vehicle
        if not zones.due(ctx.table, vehicle, entering=True):
            return None
        then = self.rest if going_on else None
        came_to = zones.draw_fire(ctx, ctx.put(vehicle.but(hexes=self.ordered)), entering=True, then=then)
        after = ctx.latest(vehicle)
        slowed = after.speed(after.current_mode) != vehicle.speed(vehicle.current_mode)
        return came_to if came_to == "asked" or slowed or crew.disabled(ctx.table, after) else None

    def _skids(self, facing: Facing | None) -> bool:
        """Turning right round at top speed takes a test. Failure slides it on a hex first, and a fumble crashes it."""
        ctx, vehicle, heading = self.ctx, self.vehicle, self.path.facing
        if not (vehicle.driving.at_top and heading and facing and heading.turns_to(facing) == 3):
            return False
        hex_map, mode, here = layout(ctx.table).terrain, vehicle.current_mode, self.path.end
        piloting = crew.skill(ctx.table, vehicle, "Piloting").plus((vehicle.current_maneuver, "Maneuver"))
        threshold = self._rules.skid_threshold + terrain.hex_cost(ctx.table, vehicle, mode, here)
        skid = Skidded(vehicle, check(ctx, "turn", vehicle, piloting), threshold)
        if skid.check.fumble:
            damage = vehicle.current_armor * (1 if ctx.die("crash", 6) <= 3 else 2)
            skid = replace(skid, damage=damage, aftermath=hits.harm(ctx, vehicle, damage, "torso"))
            self.plan = replace(self.plan, vehicle=_with_nothing_left(self.plan.vehicle))
        ctx.tell(skid)
        if skid.held or skid.check.fumble:
            return not skid.held
        ahead = here.neighbour(heading)
        costs = terrain.step_costs(ctx.table, vehicle, mode, self._full, roads_only=False)
        if ahead in hex_map and costs.allows(here, ahead):
            self.path = HexPath((*self.path.steps, Step(ahead, heading, self.path.cost)), heading, self.path.cost)
            self._spend(arrived=False)
            self.enter(Position(hex=ahead, facing=heading))
            self._fired_on(going_on=False)
        paid = self.plan.vehicle.driving.paid_to_turn and not self.path.steps[1:]
        self.path = replace(self.path, facing=facing, cost=self.path.cost + (0 if paid else self._rules.turn))
        self.turn(facing)
        return True


def _with_nothing_left(vehicle: Vehicle) -> Vehicle:
    return vehicle.but(driving=vehicle.driving.but(crashed=True))
