"""What the ground costs to cross, what it hides, and how much cover it gives."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.memo import memoised
from rules.engine.ground.placing import layout
from rules.engine.models.state import Table
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex, Hexside, hexside
from rules.map.lines import Blocker, blocking_wall, lines
from rules.map.step_costs import StepCosts
from rules.map.terrain import WATERS, Terrain
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Cover, Unit

LANDS, LINES = 24, 8192  # how many are remembered


def going(rules: StargruntRules, unit: Unit) -> Mapping[str, int]:
    """What an inch of each terrain costs the unit, and of a slope or a road. One that isn't listed is barred."""
    return _going(rules, unit.gait, unit.swims)


@lru_cache(256)
def _going(rules: StargruntRules, gait: str, amphibious: bool) -> Mapping[str, int]:
    costs: dict[str, int] = {terrain: cost for terrain, cost in rules.going[gait].items() if cost != "barred"}
    movement = rules.movement
    afloat = movement.afloat_low_mobility if gait == "low-mobility wheeled" else movement.afloat
    waters = {str(water): min(afloat, costs.get(water, afloat)) for water in WATERS if amphibious}
    return costs | waters | {"road": movement.road}


class _Skyline(NamedTuple):
    """All that can stand in the way of a line of sight."""

    map: HexMap
    tall: Mapping[str, Literal["woods", "buildings"]]  # by terrain: what stands one level above the ground
    breached: frozenset[Hexside]
    smoke: frozenset[Hex]

    def blocker(self, start: Hex, end: Hex, more_smoke: Hex | None = None) -> Blocker | None:
        hex_map = self.map
        low, high = sorted((hex_map.level_at(start), hex_map.level_at(end)))
        for between in lines(hex_map, start, end):
            crests = []
            for place in between:
                terrain = hex_map.terrain_at(place)
                tall = self.tall.get(terrain) or ("smoke" if place in self.smoke or place == more_smoke else None)
                height = hex_map.level_at(place) + bool(tall)
                if terrain is Terrain.IMPASSABLE:
                    return Blocker("impassable", place)
                if height >= high and height > low:
                    if tall or height > high:
                        return Blocker(tall or "high ground", place)
                    crests.append(place)
            if wall := blocking_wall(hex_map, start, between, end, self.breached):
                return wall
            if crests:  # of the ground that is level with the higher end, the edge above the lower
                return Blocker("crest", crests[0 if hex_map.level_at(start) == low else -1])
        return None


class Land:
    """A map with the holes in its walls, and any smoke. It remembers lines, as every menu asks about many."""

    def __init__(
        self, hex_map: HexMap, breached: frozenset[Hexside], smoke: frozenset[Hex], rules: StargruntRules
    ) -> None:
        self.map, self.breached, self.smoke, self.rules = hex_map, breached, smoke, rules
        self._cover = {terrain: row.cover for terrain, row in rules.terrain.items()}
        tall = {terrain: row.blocks for terrain, row in rules.terrain.items() if row.blocks != "nothing"}
        self.blocker = lru_cache(LINES)(_Skyline(hex_map, tall, breached, smoke).blocker)

    def cover(self, place: Hex) -> Cover:
        return self._cover.get(self.map.terrain_at(place), "none")

    def wall(self, near: Hex, far: Hex) -> str | None:
        """The structure between two neighbours, unless it has a full hole."""
        return None if hexside(near, far) in self.breached else self.map.wall_between(near, far)

    def behind_walls(self, place: Hex) -> list[Hex]:
        """The neighbours that a wall with no full hole parts it from."""
        return [beyond for beyond in self.map.neighbours(place) if self.wall(place, beyond)]

    def step_cost(self, costs: Mapping[str, int], near: Hex, far: Hex, *, on_foot: bool) -> int | None:
        """For each inch of a step between neighbours. None if it is barred."""
        hex_map = self.map
        climb = abs(hex_map.level_at(far) - hex_map.level_at(near))
        if climb > 1 or hex_map.terrain_at(far) is Terrain.IMPASSABLE:
            return None
        if hex_map.walls and (self.wall(near, far) if on_foot else hex_map.wall_between(near, far)):
            return None
        if hex_map.road_between(near, far):
            return costs["road"]
        cost = costs.get(hex_map.terrain_at(far))
        if cost and climb:
            return max(cost, costs["slope"]) if "slope" in costs else None
        return cost


_land = lru_cache(LANDS)(Land)


def step_costs(land: Land, unit: Unit, wall_cost: int | None = None) -> StepCosts:
    """What the ground costs the unit, with no other unit in its way. A `wall_cost` lets it through whole walls."""
    return _step_costs(land, unit.gait, unit.swims, wall_cost, on_foot=not unit.driven)


@lru_cache(LANDS)
def _step_costs(land: Land, gait: str, amphibious: bool, wall_cost: int | None, *, on_foot: bool) -> StepCosts:
    costs = _going(land.rules, gait, amphibious)

    def step_cost(near: Hex, far: Hex) -> int | None:
        return wall_cost if wall_cost and land.wall(near, far) else land.step_cost(costs, near, far, on_foot=on_foot)

    return StepCosts(land.map, step_cost, key=(land.rules, land.breached, gait, amphibious, wall_cost, on_foot))


@memoised
def land_of(table: Table) -> Land:
    hex_map, state = layout(table).terrain, table.state(StargruntState)
    spots, smoke = state.spots.values(), frozenset(cloud.hex for cloud in state.smoke)
    holes = (it.wall for it in spots if it.open and it.wall and hex_map.walls.get(it.wall) == it.structure)
    return _land(hex_map, frozenset(holes), smoke, rules_of(table))
