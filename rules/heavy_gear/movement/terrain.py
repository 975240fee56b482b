"""What the ground costs to cross."""

from collections import Counter
from functools import lru_cache
from typing import Literal, TypeAlias

from rules.core.memo import memoised
from rules.engine.ground.placing import layout, standing
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.vehicle import Mode, Vehicle
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.step_costs import StepCosts
from rules.map.terrain import WATERS, Terrain

Drive: TypeAlias = Literal["walk", "ground", "hover"]


def drive_of(vehicle: Vehicle, mode: Mode) -> Drive:
    return "hover" if mode == "ground" and vehicle.hover else mode


def floods(vehicle: Vehicle, mode: Mode) -> bool:
    return not (vehicle.amphibious or drive_of(vehicle, mode) == "hover")


def step_costs(table: Table, vehicle: Vehicle, mode: Mode, full: frozenset[Hex], *, roads_only: bool) -> StepCosts:
    """`full` are the hexes that have no room for it."""
    return _step_costs(
        rules_of(table), layout(table).terrain, drive_of(vehicle, mode), floods(vehicle, mode), full, roads_only
    )


def costs_on_foot(table: Table) -> StepCosts:
    return _step_costs(rules_of(table), layout(table).terrain, "walk", False, frozenset(), False)


@lru_cache(maxsize=4)
def capped(costs: StepCosts, most: int) -> StepCosts:
    """The same ground, where no step costs more than that."""
    return StepCosts(
        costs.map, lambda start, end: None if (cost := costs.step_cost(start, end)) is None else min(cost, most)
    )


def hex_cost(table: Table, vehicle: Vehicle, mode: Mode, place: Hex) -> int:
    """The cost of the hex's own terrain, or of its road."""
    hex_map, costs = layout(table).terrain, _open(rules_of(table), drive_of(vehicle, mode))
    return costs["clear"] if hex_map.has_road(place) else costs.get(hex_map.terrain_at(place), costs["clear"])


@memoised
def full_hexes(table: Table, vehicle: Vehicle) -> frozenset[Hex]:
    sizes: Counter[Hex] = Counter()
    for piece, position in standing(table):
        if isinstance(piece, Vehicle) and piece.id != vehicle.id:
            sizes[position.hex] += piece.size
    holds = rules_of(table).hex.holds
    return frozenset(place for place, size in sizes.items() if size + vehicle.size > holds)


def objection(table: Table, vehicle: Vehicle, mode: Mode, place: Hex) -> str | None:
    """Why the vehicle can't stand there, in words that follow the hex's name."""
    rules, hex_map = rules_of(table), layout(table).terrain
    terrain = hex_map.terrain_at(place)
    if not hex_map.has_road(place):
        if terrain in WATERS and floods(vehicle, mode):
            return f"is {terrain}, which would flood it"
        if terrain not in _open(rules, drive_of(vehicle, mode)):
            return f"is {terrain}, which it can't enter"
    return f"is full, as a hex holds {rules.hex.holds} Size" if place in full_hexes(table, vehicle) else None


def _open(rules: HeavyGearRules, drive: Drive) -> dict[str, int]:
    """The cost of each terrain that isn't barred."""
    return {terrain: cost for terrain, cost in rules.terrain[drive].items() if cost != "barred"}


@lru_cache(maxsize=16)  # each remembers up to a megabyte of costs
def _step_costs(
    rules: HeavyGearRules, hex_map: HexMap, drive: Drive, flooding: bool, full: frozenset[Hex], roads_only: bool
) -> StepCosts:
    costs, up, down = _open(rules, drive), rules.climb[drive].up, rules.climb[drive].down

    def step_cost(start: Hex, end: Hex) -> int | None:
        terrain, climb = hex_map.terrain_at(end), hex_map.level_at(end) - hex_map.level_at(start)
        if abs(climb) > 1 or end in full or hex_map.wall_between(start, end) or terrain is Terrain.IMPASSABLE:
            return None
        if hex_map.road_between(start, end):
            terrain = Terrain.CLEAR
        elif roads_only or (flooding and terrain in WATERS) or terrain not in costs:
            return None
        return costs[terrain] + (up if climb > 0 else down if climb < 0 else 0)

    return StepCosts(hex_map, step_cost, key=(rules, drive, flooding, full, roads_only))
