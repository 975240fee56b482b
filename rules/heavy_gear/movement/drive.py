"""/move on a map: a vehicle's path, checked against its points."""

from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout, require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.viewing import as_view
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.options import DriveOptions
from rules.heavy_gear.movement.passage import FollowPath
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.movement.travel import DrivePlan, Driving, Drove
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import readiness
from rules.map.hexes import Facing
from rules.map.terrain import Terrain

OPEN_GROUND = (Terrain.CLEAR, Terrain.SCRUB)


class Drive(DriveOptions, FollowPath[DrivePlan], CombatAction[DrivePlan], tag="hg.drive"):
    """Move a vehicle by the cheapest path through some waypoints, or turn it where it stands."""

    in_battle = LegalOrder("waypoints", "facing", "mode", "top", "reverse", "press_on", "hull_down", "declared")

    facing: Facing | None = None  # with none, as its last step leaves it

    def plan(self, table: Table, actor: Actor) -> DrivePlan:
        vehicle = readiness.own_unit(table, actor, self.piece)
        if not isinstance(vehicle, Vehicle):
            raise Refusal(f"{vehicle.name} is on foot by now. Give the move again.")
        start = require_position(table, vehicle)
        if self.declared:
            self.declared.plan(table, actor)
        if vehicle.damage.immobilised:
            raise Refusal(f"{vehicle.name} is immobilised. /heal repairs it.")
        vehicle = self._in_mode(vehicle)
        waypoints = self.waypoints if set(self.waypoints) - {start.hex} else ()
        rises = vehicle.hull_down and (bool(waypoints) or self.hull_down is False)
        digs_in = bool(self.hull_down) and (rises or not vehicle.hull_down)
        view = as_view(table, actor.id)
        router = Router(view, vehicle, self.reverse, rules_of(table).driving.hull_down * (rises + digs_in))
        path = router.route(waypoints, self.facing)
        plan = DrivePlan(vehicle, router, path, hull_down=digs_in or (vehicle.hull_down and not rises))
        self._require_sense(table, plan, digs_in=digs_in)
        return plan

    def apply(self, ctx: ActionContext, plan: DrivePlan) -> Drove:
        ctx.put(plan.vehicle)
        if self.declared:
            self.declared.apply(ctx, [plan.vehicle])
        return Driving(ctx, plan, self.but(facing=plan.path.facing)).drive(self.top)

    def _in_mode(self, vehicle: Vehicle) -> Vehicle:
        """Its first mode is a free choice. After that it changes once a round."""
        mode = self.mode or vehicle.current_mode
        if not vehicle.speed(mode).top:
            raise Refusal(f"{vehicle.name} has no speed in {mode} mode. Give the other, or /edit its card.")
        if vehicle.mode == mode:
            return vehicle
        if vehicle.mode is None:
            return vehicle.but(mode=mode)
        if vehicle.top_speed or vehicle.driving.at_top:
            raise Refusal(
                f"{vehicle.name} can't change mode at top speed. Drop back with top:False, and change next round."
            )
        if vehicle.driving.changed_mode:
            raise Refusal(f"{vehicle.name} has changed mode this round already. Wait for the next.")
        return vehicle.but(mode=mode, driving=vehicle.driving.but(changed_mode=True))

    def _require_sense(self, table: Table, plan: DrivePlan, *, digs_in: bool) -> None:
        vehicle, driving = plan.vehicle, plan.vehicle.driving
        fast = self.top or vehicle.top_speed or driving.at_top
        if fast and (self.reverse or digs_in or (self.top and driving.reversed)):
            raise Refusal(
                f"{vehicle.name} can't {'go hull-down' if digs_in else 'reverse'} at top speed. Leave one out."
            )
        if digs_in and layout(table).terrain.terrain_at(plan.path.end) in OPEN_GROUND:
            raise Refusal(f"{plan.path.end} is open ground, with nothing to go hull-down behind. Find rougher ground.")
        if not self.top or vehicle.top_speed:
            return
        if driving.held_to not in (None, "top speed"):
            raise Refusal(f"{vehicle.name} has attacked at a lower speed, and keeps to that this round. Leave top out.")
        if (left := plan.router.left(on_road=False) - plan.cost) > 0:
            raise Refusal(
                f"Top speed is declared once all combat MP are spent, and {vehicle.name} would have {left} left."
            )
