"""The cheapest way from one hex to another, in inches."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from rules.core.refusals import Refusal
from rules.engine.ground.placing import require_position
from rules.engine.state import Table
from rules.map import paths
from rules.map.hexes import Hex
from rules.map.step_costs import StepCosts
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.sight import hex_width, inches_between, on_the_ground
from rules.stargrunt.ground.terrain import going, ground_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit

# How steps are counted: at their cost, as plain distance, or barred unless they cost nothing extra.
Reckoning: TypeAlias = Literal["cost", "distance", "unslowed"]

DEAREST_STEP = 3


@dataclass(frozen=True)
class Route:
    """Some hexes, the start first, with the inches spent on reaching each."""

    hexes: tuple[Hex, ...]
    costs: tuple[float, ...]
    taken: frozenset[Hex] = frozenset()  # those of them that it can't stop in

    @property
    def end(self) -> Hex:
        return self.hexes[-1]

    @property
    def cost(self) -> float:
        return self.costs[-1]

    @property
    def short_of_end(self) -> "Route":
        """As far as the last hex but one, or the last free one before that."""
        return Route(self.hexes[:-1], self.costs[:-1], self.taken).within(self.cost)

    def within(self, inches: float) -> "Route":
        """As far as that gets it. An action always buys one hex."""
        paid = [entered for entered, cost in enumerate(self.costs) if entered <= 1 or cost <= inches]
        last = max(entered for entered in paid if not entered or self.hexes[entered] not in self.taken)
        return Route(self.hexes[: last + 1], self.costs[: last + 1], self.taken)


class Router:
    """Finds routes for one unit. It goes by markers and never by what is under them, so it gives nothing away."""

    def __init__(self, table: Table, unit: Unit, reckoning: Reckoning = "cost", into: Hex | None = None) -> None:
        """`into` is an enemy's hex that it means to enter."""
        self.unit, self.start = unit, require_position(table, unit).hex
        self._ground, self._width, self._reckoning = ground_of(table), hex_width(table), reckoning
        self._going, self._on_foot = going(unit), isinstance(unit, Squad)
        holders = {marker.hex: marker.side for marker in markers(table)}
        holders |= {at: other.side for other, at in on_the_ground(table) if other.id != unit.id and not other.hidden}
        self.taken = frozenset(holders.keys() - {self.start})
        self._barred = {place for place, side in holders.items() if side != unit.side} - {into}

    def step_cost(self, near: Hex, far: Hex) -> int | None:
        cost = None if far in self._barred else self._ground.step_cost(self._going, near, far, on_foot=self._on_foot)
        if cost is None or self._reckoning == "cost":
            return cost
        return 1 if cost == 1 or self._reckoning == "distance" else None

    def find(self, waypoints: Sequence[Hex]) -> Route | None:
        path = paths.find_path(self._costs, paths.Mover(self.start, None), waypoints)
        return self._route(path) if path else None

    def route(self, waypoints: Sequence[Hex]) -> Route:
        """To a hex that it can stop in."""
        self._ground.map.require(*waypoints)
        if waypoints[-1] in self.taken:
            raise Refusal(f"{waypoints[-1]} is taken, and a hex holds one unit. Name another hex.")
        if found := self.find(waypoints):
            return found
        raise Refusal(f"{self.unit.name} has no way to {waypoints[-1]}, for terrain, walls or the enemy. Name another.")

    def reach(self, inches: float) -> dict[Hex, Route]:
        """Every other hex that one action of so many inches can end in, cheapest first."""
        found = paths.reach(self._costs, paths.Mover(self.start, None), max(DEAREST_STEP, int(inches / self._width)))
        routes = (self._route(path) for place in found.costs if place not in self.taken and (path := found.path(place)))
        return {it.end: it for it in routes if len(it.hexes) == 2 or (it.hexes[1:] and it.cost <= inches)}

    def nearest(self, goals: Collection[Hex]) -> Route | None:
        """To whichever of the hexes is cheapest to reach, however far that is."""
        found = paths.nearest(self._costs, paths.Mover(self.start, None), goals)
        return self._route(found) if found else None

    @cached_property
    def _costs(self) -> StepCosts:
        return StepCosts(self._ground.map, self.step_cost)

    def _route(self, path: paths.HexPath) -> Route:
        hexes = path.hexes
        return Route(hexes, tuple(step.cost * self._width for step in path.steps), self.taken.intersection(hexes))


def approach(table: Table, unit: Unit, enemy: Unit, moves: int, reckoning: Reckoning = "cost") -> Route:
    """The way into an enemy's hex, if so many combat moves could bring the unit next to it."""
    goal = require_position(table, enemy).hex
    router, most = Router(table, unit, reckoning, into=goal), 2 * unit.base_move * moves
    near = inches_between(table, router.start, goal) - hex_width(table) <= most
    route = router.find([goal]) if near else None
    if near and route is None:
        why = "ground that doesn't slow it" if reckoning == "unslowed" else "terrain, walls or other units"
        raise Refusal(f"{unit.name} has no way to {enemy.name}, {'over' if reckoning == 'unslowed' else 'for'} {why}.")
    if route is None or route.short_of_end.cost > most:
        raise Refusal(f"{enemy.name} is beyond the {most}″ that {unit.name} could cover at best. Get closer.")
    return route
