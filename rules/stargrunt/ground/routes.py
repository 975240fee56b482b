"""The cheapest way from one hex to another, in inches."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from rules.core.refusals import Refusal
from rules.engine.ground.placing import require_position
from rules.engine.models.state import Table
from rules.map import paths
from rules.map.bearings import facing_toward
from rules.map.hexes import Facing, Hex
from rules.map.step_costs import AdjustedCosts, StepCosts
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.sight import hex_width, on_the_ground
from rules.stargrunt.ground.terrain import going, land_of, step_costs
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.fields import known_danger
from rules.stargrunt.models.unit import Unit

# How steps are counted: at their cost, as plain distance, or barred unless they cost nothing extra.
Reckoning: TypeAlias = Literal["cost", "distance", "unslowed"]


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
    def heading(self) -> Facing:
        """The way that its last step goes."""
        return facing_toward(*self.hexes[-2:])

    @property
    def needed(self) -> float:
        """The inches that a move must have to arrive. An action always buys one hex."""
        return self.cost if self.hexes[2:] else 0

    def arrives(self, inches: float) -> bool:
        return inches >= self.needed

    def stopped_after(self, entered: int) -> "Route":
        return Route(self.hexes[: entered + 1], self.costs[: entered + 1], self.taken)

    def within(self, inches: float) -> "Route":
        """As far as that gets it, stopping in a free hex."""
        parts = map(self.stopped_after, range(len(self.hexes) - 1, 0, -1))
        return next((it for it in parts if it.arrives(inches) and it.end not in self.taken), self.stopped_after(0))


class Router:
    """Finds routes for one unit. It goes by markers and never by what is under them, so it gives nothing away."""

    def __init__(self, table: Table, unit: Unit, reckoning: Reckoning = "cost") -> None:
        self.unit, self.start = unit, require_position(table, unit).hex
        self._land, self._width, self._reckoning = land_of(table), hex_width(table), reckoning
        self._terrain = step_costs(self._land, unit)
        self._dearest_step = max(going(rules_of(table), unit).values())
        holders = {marker.hex: marker.side for marker in markers(table)}
        holders |= {at: other.side for other, at in on_the_ground(table) if other.id != unit.id and not other.hidden}
        self.taken = frozenset(holders.keys() - {self.start})
        self.mined = known_danger(table, unit, self.start)  # a route may end in one, but goes no farther
        self._barred = {place for place, side in holders.items() if side != unit.side}

    def step_cost(self, near: Hex, far: Hex) -> int | None:
        return self._costs.step_cost(near, far)

    def _unless_barred(self, near: Hex, far: Hex, cost: int) -> int | None:
        return None if far in self._barred else self._reckoned(near, cost)

    def _reckoned(self, near: Hex, cost: int) -> int | None:
        if near in self.mined:
            return None
        if self._reckoning == "cost":
            return cost
        return 1 if cost == 1 or self._reckoning == "distance" else None

    def find(self, waypoints: Sequence[Hex]) -> Route | None:
        path = paths.find_path(self._costs, paths.Mover(self.start, None), waypoints)
        return self._route(path) if path else None

    def route(self, waypoints: Sequence[Hex]) -> Route:
        """To a hex that it can stop in."""
        self._land.map.require(*waypoints)
        if waypoints[-1] in self.taken:
            raise Refusal(f"{waypoints[-1]} is taken, and a hex holds one unit. Name another hex.")
        if found := self.find(waypoints):
            return found
        raise Refusal(
            f"{self.unit.name} has no way to {waypoints[-1]}, for terrain, walls, mines or the enemy. Name another."
        )

    def reach(self, inches: float) -> dict[Hex, Route]:
        """Every other hex that one action of so many inches can end in, cheapest first."""
        found = paths.reach(self._costs, paths.Mover(self.start, None), self._budget(inches))
        routes = (self._route(path) for place in found.costs if place not in self.taken and (path := found.path(place)))
        return {it.end: it for it in routes if it.hexes[1:] and it.arrives(inches)}

    def into(self, enemy: Hex, inches: float, not_from: Collection[Hex] = ()) -> Route | None:
        """The way into an enemy's hex, if so many inches bring it about that near. `not_from` bars the last step."""

        def charging(near: Hex, far: Hex, cost: int) -> int | None:
            if far != enemy:
                return self._unless_barred(near, far, cost)
            return None if near in not_from else self._reckoned(near, cost)

        costs = AdjustedCosts(self._terrain, charging)
        if not any(costs.allows(near, enemy) for near in self._land.map.neighbours(enemy)):
            return None  # or the search would try every hex in reach
        budget = self._budget(inches) + self._dearest_step
        path = paths.find_path(costs, paths.Mover(self.start, None), [enemy], budget=budget)
        return self._route(path) if path else None

    def nearest(self, goals: Collection[Hex]) -> Route | None:
        """To whichever of the hexes is cheapest to reach, however far that is."""
        found = paths.nearest(self._costs, paths.Mover(self.start, None), goals)
        return self._route(found) if found else None

    def _budget(self, inches: float) -> int:
        return max(self._dearest_step, int(inches / self._width))

    @cached_property
    def _costs(self) -> StepCosts:
        return AdjustedCosts(self._terrain, self._unless_barred)

    def _route(self, path: paths.HexPath) -> Route:
        hexes = path.hexes
        return Route(hexes, tuple(step.cost * self._width for step in path.steps), self.taken.intersection(hexes))
