"""Carrying out a vehicle's move: what each hex costs it, and its turns at top speed."""

from dataclasses import dataclass, field, replace

from rules.dice.silhouette import Check
from rules.engine.checks import check
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece
from rules.engine.ground.placing import layout, require_position
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import terrain
from rules.heavy_gear.movement.passage import FollowPath, Halt, Passage, Travelled
from rules.heavy_gear.movement.routes import Router, hexes_moved
from rules.heavy_gear.units import crew
from rules.map.hexes import Facing
from rules.map.layout import Position
from rules.map.paths import HexPath, Step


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
class Drove(Travelled[Vehicle]):
    """A vehicle's move, as far as it went."""

    left: int = field(default=0, compare=False)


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


class Driving(Passage[Vehicle]):
    """A vehicle's move in progress. `path` is the part that has been travelled."""

    def __init__(self, ctx: ActionContext, plan: DrivePlan, order: FollowPath[DrivePlan]) -> None:
        super().__init__(ctx, plan.vehicle, order.rest, press_on=order.press_on)
        self.plan, self.path = plan, plan.path.stopped_after(0)
        self._rules = rules_of(ctx.table).driving
        self._full = terrain.full_hexes(ctx.table, plan.vehicle)  # with what its side can't see

    @property
    def speed(self) -> int:
        """All the hexes that it was ordered to move."""
        vehicle = self.plan.vehicle
        return hexes_moved(self.ctx.table, vehicle, vehicle.driving.entered + len(self.plan.path.steps) - 1)

    def drive(self, top: bool | None) -> Drove:
        """Go along the planned path. `top` declares top speed after it, or drops back."""
        planned, spent_before = self.plan.path, self.plan.vehicle.driving.spent
        halt = self.follow([Position(hex=step.hex, facing=step.facing) for step in planned.steps[1:]])
        halt = halt or ("skid" if self._skids(planned.facing) else None)
        self.path = self.path if halt else planned
        self._finish(halt, top)
        self.offer_snap_fire(halt)
        table, vehicle = self.ctx.table, self.piece
        drove = self.result(Drove, halt, vehicle.driving.spent - spent_before, require_position(table, vehicle).facing)
        left = Router(self.plan.router.view, vehicle).left(on_road=False)
        return drove if crew.disabled(table, vehicle) else replace(drove, left=left)

    def before_step(self, step: Position) -> Halt | None:
        if self._skids(step.facing):
            return "skid"
        if step.hex in self._full:
            return "blocked"
        self.path = self.plan.path.stopped_after(len(self.hexes))
        self._spend(arrived=False)
        return None

    def defending(self) -> Vehicle:
        return self.ctx.put(self.piece.but(hexes=self.speed))

    def is_stopped(self, before: Vehicle) -> bool:
        after = self.piece
        slowed = after.speed(after.current_mode) != before.speed(before.current_mode)
        return slowed or bool(crew.disabled(self.ctx.table, after))

    def _finish(self, halt: Halt | None, top: bool | None) -> None:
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

    def _spend(self, *, arrived: bool) -> Vehicle:
        """Charge the vehicle for the path so far."""
        planned, rising = self.plan.router, self._rules.hull_down * self.plan.vehicle.hull_down
        # On the way it may have risen from hull-down, but hasn't gone down again.
        extra = planned.extra if arrived else min(planned.extra, rising)
        router = Router(planned.view, self.plan.vehicle, planned.reverse, extra)
        return self.ctx.put(router.charged(self.piece, router.leg(self.path)))

    def _skids(self, facing: Facing | None) -> bool:
        """Turning right round at top speed takes a test. Failure slides it on a hex first, and a fumble crashes it."""
        ctx, vehicle, heading = self.ctx, self.piece, self.path.facing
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
            self.fired_on(going_on=False)
        paid = self.plan.vehicle.driving.paid_to_turn and not self.path.steps[1:]
        self.path = replace(self.path, facing=facing, cost=self.path.cost + (0 if paid else self._rules.turn))
        self.turn(facing)
        return True


def _with_nothing_left(vehicle: Vehicle) -> Vehicle:
    return vehicle.but(driving=vehicle.driving.but(crashed=True))
