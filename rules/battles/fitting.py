"""Clears generated land where it would block a scenario's pieces and objectives, or cut them off."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from rules.engine.ground.placing import objection
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.models.state import Table
from rules.map import painting, paths
from rules.map.draft import twin
from rules.map.hex_map import HexMap
from rules.map.hexes import Hex
from rules.map.layout import Layout
from rules.map.search import connected
from rules.map.step_costs import StepCosts
from rules.map.terrain import Terrain
from rules.roster.building import RosterPiece

CLEARING = 10  # how many steps round are as bad as clearing one hex


def fitted(hex_map: HexMap, recruits: Sequence[RosterPiece], objectives: Sequence[Hex]) -> HexMap:
    """The map with every piece and objective on dry ground, and joined to the roads, which cross the whole of it."""
    table = Table(map=Layout(terrain=hex_map))
    cleared = {goal for goal in objectives if hex_map.is_wet(goal) or hex_map.terrain_at(goal) is Terrain.IMPASSABLE}
    journeys: set[tuple[StepCosts, Hex]] = set()
    for recruit in recruits:
        starts = [recruit.position.hex] if recruit.position and recruit.position.hex in hex_map else []
        cleared.update(at for at in starts if hex_map.is_wet(at) or objection(table, recruit.piece, at))
        for costs in ruleset_of(recruit.piece).step_costs(table, recruit.piece)[:1]:
            journeys.update((costs, place) for place in (*starts, *objectives))
    roads = {place for side in hex_map.roads for place in side}
    for costs, place in journeys if roads else ():
        cleared.update(_obstacles(costs, place, roads))
    both_halves = [each for place in cleared for each in (place, twin(hex_map, place)) if each in hex_map]
    return painting.paint(hex_map, both_halves, terrain=Terrain.CLEAR)


def _obstacles(costs: StepCosts, place: Hex, roads: set[Hex]) -> Iterator[Hex]:
    """The hexes to clear, so that a piece can get from there to the roads and back."""
    hex_map, road = costs.map, min(roads, key=lambda road: (place.distance(road), road))
    if place == road or (connected(costs, place, road) and connected(costs, road, place)):
        return

    def effort(start: Hex, end: Hex) -> int | None:
        return None if hex_map.wall_between(start, end) else 1 if costs.allows(start, end) else CLEARING

    way = paths.nearest(StepCosts(hex_map, effort), paths.Mover(place, None), roads)
    for near, far in pairwise(way.hexes if way else ()):
        yield from (end for start, end in ((near, far), (far, near)) if not costs.allows(start, end))
