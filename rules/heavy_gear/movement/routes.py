"""How far a vehicle may still go this round, and the cheapest way to where it is sent."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.refusals import Refusal
from rules.engine.ground.placing import layout, require_position
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.movement import DrivingRules
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.speed_bands import band_of
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import terrain
from rules.heavy_gear.saturation import zones
from rules.map.hexes import FACINGS, Facing, Hex
from rules.map.paths import UNLIMITED, HexPath, Mover, find_path, longest_paths, reach
from rules.map.step_costs import StepCosts

_NEAREST_FIRST = {facing: sorted(FACINGS, key=facing.turns_to) for facing in FACINGS}


@memoised
def points_per_mp(table: Table) -> float:
    """On a map whose hexes aren't a vehicle's own, it converts through metres, and in the RPG through time too."""
    rules = rules_of(table)
    return rules.hex.metres / table.scale / (rules.driving.character_rounds if table.game == "rpg" else 1)


def hexes_moved(table: Table, vehicle: Vehicle, entered: int) -> int:
    """The speed that it defends by, in its own hexes. The one hex that is always allowed makes it no faster."""
    hexes, speed = round(entered / points_per_mp(table)), vehicle.speed(vehicle.current_mode)
    return min(hexes, speed.top if vehicle.driving.at_top else speed.combat) if entered == 1 else hexes


class Leg(NamedTuple):
    """All that a path does to the vehicle that takes it."""

    cost: int
    entered: int  # hexes
    on_road: bool


@dataclass(frozen=True)
class Router:
    """Finds paths for one vehicle, from its own side's view. The vehicle is already in the mode that it will use."""

    view: TableView
    vehicle: Vehicle
    reverse: bool = False
    extra: int = 0  # points that it spends standing still, on getting hull-down or up

    def combat_points(self, *, on_road: bool) -> int:
        return self._points(self.vehicle.speed(self.vehicle.current_mode).combat, on_road=on_road)

    def left(self, *, on_road: bool) -> int:
        """The points that it has not yet spent, if all its movement this round is on roads or if it isn't."""
        return self._left[on_road]

    @cached_property
    def _left(self) -> dict[bool, int]:
        mp, spent = self._mp, self.vehicle.driving.spent
        return {on_road: max(0, self._points(mp, on_road=on_road) - spent) for on_road in (False, True)}

    @property
    def _mp(self) -> int:
        """All that it may spend this round."""
        vehicle, driving = self.vehicle, self.vehicle.driving
        speed = vehicle.speed(vehicle.current_mode)
        limits = [speed.top if driving.at_top else speed.combat]
        if driving.changed_mode:
            limits += [vehicle.speed("walk").combat, vehicle.speed("ground").combat]
        if self.reverse or driving.reversed:
            limits.append(speed.combat * self._rules.reverse_percent // 100)
        if driving.held_to == "half combat speed":
            limits.append(speed.combat // 2)
        if driving.held_to == "stationary" or driving.crashed:
            limits.append(0)
        return min(limits)

    def on_road(self, path: HexPath) -> bool:
        hex_map = layout(self.view).terrain
        return all(hex_map.road_between(before.hex, step.hex) for before, step in pairwise(path.steps))

    def cost(self, path: HexPath) -> int:
        return path.cost + self.extra

    def leg(self, path: HexPath) -> Leg:
        return Leg(self.cost(path), len(path.steps) - 1, self.on_road(path))

    def charged(self, vehicle: Vehicle, leg: Leg) -> Vehicle:
        """The vehicle, as hurt as it is by now, once it has gone so far from where the router found it."""
        before = self.vehicle.driving
        spent, entered = before.spent + leg.cost, before.entered + leg.entered
        band = band_of(spent, self.combat_points(on_road=leg.on_road))
        driving = before.but(
            spent=spent,
            entered=entered,
            band="combat speed" if band == "top speed" and not before.at_top else band,
            off_road=before.off_road or not leg.on_road,
            reversed=before.reversed or (self.reverse and leg.entered > 0),
        )
        hexes = hexes_moved(self.view, self.vehicle, entered)
        if not leg.entered:
            return vehicle.but(driving=driving, hexes=hexes)
        turn = vehicle.turn
        if turn.tagged_by or not turn.moved:
            turn = turn.after_moving()
        return vehicle.but(driving=driving, hexes=hexes, turn=turn, hull_down=False, obscurement=0)

    def route(self, waypoints: Sequence[Hex], facing: Facing | None) -> HexPath:
        """The cheapest path, or one along roads if only their bonus pays for it."""
        facing = facing or (None if waypoints else require_position(self.view, self.vehicle).facing)
        for roads_only in (False, True):
            path = find_path(
                self._costs(roads_only=roads_only), self._mover, waypoints, facing, self._budget(on_road=True)
            )
            if path and self._affords(path):
                return path
        if len(waypoints) == 1 and self._has_a_free_hex and (step := self._one_hex(waypoints[0], facing)):
            return step
        cheapest = find_path(self._costs(), self._mover, waypoints, facing)
        raise Refusal(self._too_far(cheapest) if cheapest else self._no_way(waypoints))

    def reachable(self) -> set[Hex]:
        return set(self.ways(lambda place: Facing.N))

    def ways(
        self, wanted: Callable[[Hex], Facing], most: int = UNLIMITED, *, apart_from: Container[Hex] = ()
    ) -> dict[Hex, HexPath]:
        """A path to each hex in reach for `most` points, ending as near the `wanted` facing as it can pay for."""
        budget, with_bonus = (min(most, self._budget(on_road=on_road)) for on_road in (False, True))
        searches = [reach(self._costs(), self._mover, budget)]
        if with_bonus > budget:
            searches.append(reach(self._costs(roads_only=True), self._mover, with_bonus))
        ways = {}
        for place in dict.fromkeys(place for found in searches for place in found.costs):
            if place in apart_from:
                continue
            for facing, found in product(_NEAREST_FIRST[wanted(place)], searches):
                if (path := found.path(place, facing)) and self._affords(path):
                    ways[place] = path
                    break
        for place in self._mover.start.neighbours() if self._has_a_free_hex else ():
            if place not in ways and place not in apart_from and (step := self._one_hex(place, wanted(place))):
                ways[place] = step
        return ways

    def long_ways(self, via: Hex, wanted: Callable[[Hex], Facing], most: int) -> dict[Hex, HexPath]:
        """The paths by way of that hex that leave it hardest to hit, for no more than `most` points."""
        return longest_paths(self._costs(), self._mover, via, wanted, min(most, self._budget(on_road=False)))

    @property
    def _has_a_free_hex(self) -> bool:
        """Where hexes are too big for its MP to measure, its first of the round is allowed whatever it costs."""
        return points_per_mp(self.view) < 1 and not self.vehicle.driving.entered and self._mp > 0

    def _one_hex(self, place: Hex, facing: Facing | None) -> HexPath | None:
        costs, start = self._costs(), self._mover.start
        if place not in costs.map or start.distance(place) != 1:
            return None
        direct = StepCosts(costs.map, lambda a, b: costs.step_cost(a, b) if (a, b) == (start, place) else None)
        return find_path(direct, self._mover, [place], facing)

    @cached_property
    def _mover(self) -> Mover:
        """A move may come in parts, so any turn counts from the facing with which it entered its hex."""
        position = require_position(self.view, self.vehicle)
        facing = self.vehicle.driving.entry_facing or position.facing
        under_fire = zones.under_fire(self.view)
        turns = 0, self._rules.turn, self._rules.turn  # for one, two and three hexsides
        return Mover(position.hex, facing, turns, self.reverse, under_fire, self.vehicle.driving.paid_to_turn)

    @property
    def _rules(self) -> DrivingRules:
        return rules_of(self.view).driving

    def _costs(self, *, roads_only: bool = False) -> StepCosts:
        full = terrain.full_hexes(self.view, self.vehicle)
        return terrain.step_costs(self.view, self.vehicle, self.vehicle.current_mode, full, roads_only=roads_only)

    def _points(self, mp: int, *, on_road: bool) -> int:
        kept_to_roads = on_road and not self.vehicle.driving.off_road
        rolls = kept_to_roads and terrain.drive_of(self.vehicle, self.vehicle.current_mode) == "ground"
        bonus = mp * self._rules.road_percent // 100 if rolls else 0
        return max(min(1, mp), int((mp + bonus) * points_per_mp(self.view)))

    def _budget(self, *, on_road: bool) -> int:
        return max(0, self.left(on_road=on_road) - self.extra)

    def _affords(self, path: HexPath) -> bool:
        cost = self.cost(path)
        return cost <= self.left(on_road=False) or (self.on_road(path) and cost <= self.left(on_road=True))

    def _no_way(self, waypoints: Sequence[Hex]) -> str:
        name, mode = self.vehicle.name, self.vehicle.current_mode
        for place in waypoints:
            if objection := terrain.objection(self.view, self.vehicle, mode, place):
                return f"{name} can't go there: {place} {objection}. Name another hex."
        return f"{name} has no way to {waypoints[-1]} in {mode} mode, for water, cliffs or walls. Name another hex."

    def _too_far(self, path: HexPath) -> str:
        name, driving = self.vehicle.name, self.vehicle.driving
        shorter = (path.stopped_after(entered) for entered in range(len(path.steps) - 1, 0, -1))
        farthest = next((part for part in shorter if self._affords(part)), None)
        left = self.left(on_road=bool(farthest and self.on_road(farthest)))
        if driving.held_to in ("stationary", "half combat speed"):
            why = f", as it attacked {'while' if driving.held_to == 'stationary' else 'at'} {driving.held_to}"
        else:
            why = " in reverse" if self.reverse or driving.reversed else ""
        goal = f"{path.end}{f' facing {path.facing}' if farthest and farthest.end == path.end else ''}"
        cost = f"{goal if path.steps[1:] else 'That'} costs {self.cost(path)} and {name} has {left}{why}."
        return f"{cost} It can reach {farthest.end}." if farthest else f"{cost} /combat round starts the next round."
