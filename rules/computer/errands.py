"""Gives a unit its part in a mission: running for an edge, fetching the wounded, escorting or intercepting."""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from rules.computer import budget
from rules.computer.stakes import Stakes
from rules.core.piece import Piece
from rules.engine.ground.placing import layout, require_position, standing
from rules.engine.ground.threats import enemies_seen, known_enemies
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.missions.goals import in_action, wounded_for
from rules.engine.missions.leaving import exits
from rules.engine.view import TableView
from rules.map.distances import costs_from
from rules.map.edges import Edge, from_edge, rim
from rules.map.hexes import Hex

WORTH_LEAVING = 0.5  # the least for which a unit that could fight on carries wounded off the map
BEARERS = 2  # units that go for the same wounded
SCOUTING = 8  # hexes by which an escort keeps in front
HEADING_OFF = 3  # the same for an interceptor
LANE = 3  # hexes to either side of the map's middle, in which an ambush is laid


class Errand(NamedTuple):
    """A place that a unit must get to before the end, and what that is worth."""

    hex: Hex
    value: float
    edge: Edge | None = None  # to leave by; with none, it is to get beside the hex
    screen: int = 0  # how far from that edge its foremost escort is
    spare: float = 0  # the rounds to keep in hand


def errand(view: TableView, stakes: Stakes, unit: Piece) -> Errand | None:
    start = require_position(view, unit).hex
    if run := way_out(view, stakes, unit):
        edge, value = run
        way = Errand(_nearest_on(view, unit, edge), value, edge)
        if any(goal.kind == "exit" and goal.covers(unit) for goal in stakes.goals):
            return way._replace(screen=_screen(view, stakes, unit, edge))
        return way._replace(spare=1)  # the way home with the wounded needs no scouting
    free = [(it, at) for it, at in company(view, unit) if not (it.driven or way_out(view, stakes, it))]
    for place, value in sorted(stranded(view, stakes, unit).items(), key=lambda each: start.distance(each[0])):
        if any(it.id == unit.id for it, _ in sorted(free, key=lambda each: place.distance(each[1]))[:BEARERS]):
            rounds_left = view.battle.rounds - view.round if view.battle else 0
            return Errand(place, value, spare=rounds_left / 2)  # for the way back
    return None


def way_out(view: TableView, stakes: Stakes, unit: Piece) -> tuple[Edge, float] | None:
    """The edge that the unit should leave by, and what that is worth."""
    rules = ruleset_of(unit).turns
    for way in exits(view, unit):
        value = way.points * stakes.per_point
        if way.edge == rules.home_exit(view, unit) and any(rules.wounded_with(view, unit).values()):
            return way.edge, max(value, 1)
        if "exit" in way.scores or value >= WORTH_LEAVING:
            return way.edge, value
    return None


def stranded(view: TableView, stakes: Stakes, unit: Piece) -> dict[Hex, float]:
    """Where its side has wounded to evacuate that nobody is carrying, and what they are worth."""
    goals = [goal for goal in stakes.goals if goal.kind == "evacuate" and goal.side == unit.side]
    able = {it.id for it in in_action(view)} if goals else set()
    lying = ((it, at.hex) for it, at in standing(view) if it.id not in able) if goals else ()
    points = {place: sum(goal.points * wounded_for(view, goal, it) for goal in goals) for it, place in lying}
    return {place: won * stakes.per_point for place, won in points.items() if won}


def station(view: TableView, stakes: Stakes, unit: Piece) -> Hex | None:
    """Where a unit with no errand or objective does most good. With nowhere, it looks for a fight."""
    start = require_position(view, unit).hex
    guarded = [goal for goal in stakes.goals if goal.units and goal.kind in ("survive", "destroy")]
    if any(goal.covers(unit) for goal in guarded):
        return start
    friends = company(view, unit)
    runners = [(at, run[0]) for it, at in friends if (run := way_out(view, stakes, it))]
    wards = [*stranded(view, stakes, unit), *(at for it, at in friends if any(g.covers(it) for g in guarded))]
    if wards := [*(place for place, _ in runners), *wards]:
        if threats := [place for _, place in enemies_seen(view, unit)] or known_enemies(view, unit):
            return min(threats, key=lambda threat: min(map(threat.distance, wards)))
        return _in_front(view, runners, SCOUTING) if runners else min(wards, key=start.distance)
    return _ambush(view, stakes, unit, start)


def _screen(view: TableView, stakes: Stakes, unit: Piece, edge: Edge) -> int:
    escorts = (at for it, at in company(view, unit) if not way_out(view, stakes, it))
    return min((from_edge(layout(view).terrain, edge, place) for place in escorts), default=0)


def _ambush(view: TableView, stakes: Stakes, unit: Piece, start: Hex) -> Hex | None:
    """In the way of the enemy that is nearest to leaving, or else in wait for it."""
    goals = [goal for goal in stakes.goals if goal.edge and goal.side != unit.side]
    if unit.dug_in and any(goal.kind == "exit" for goal in goals):  # they must come to it
        return start
    seen = budget.enemies(view, unit)
    if quarry := [(place, run[0]) for enemy, place in seen if goals and (run := way_out(view, stakes, enemy))]:
        return _in_front(view, quarry, HEADING_OFF)
    if prizes := [place for enemy, place in seen if any(it.units and it.covers(enemy) for it in stakes.goals)]:
        return min(prizes, key=start.distance)
    if not goals or known_enemies(view, unit):
        return None
    if goals[0].kind == "evacuate":
        return start
    hex_map = layout(view).terrain
    if goals[0].edge in ("E", "W"):
        return Hex(start.column, _near(start.row, hex_map.height // 2))
    return Hex(_near(start.column, hex_map.width // 2), start.row)


def _near(line: int, middle: int) -> int:
    return max(middle - LANE, min(middle + LANE, line))


def _in_front(view: TableView, runners: Sequence[tuple[Hex, Edge]], lead: int) -> Hex:
    """A little way beyond the foremost of them."""
    hex_map = layout(view).terrain
    place, edge = min(runners, key=lambda runner: from_edge(hex_map, runner[1], runner[0]))
    steps = min(lead, from_edge(hex_map, edge, place))
    across, down = {"N": (0, -steps), "E": (steps, 0), "S": (0, steps), "W": (-steps, 0)}[edge]
    return Hex(place.column + across, place.row + down)


def _nearest_on(view: TableView, unit: Piece, edge: Edge) -> Hex:
    """The edge's hex that is cheapest to get to, and of those the one most nearly straight ahead."""
    start = require_position(view, unit).hex
    ways = [costs_from(costs, start) for costs in ruleset_of(unit).step_costs(view, unit)]

    def effort(place: Hex) -> tuple[float, int]:
        cost = min((costs[place] for costs in ways if place in costs), default=inf)
        return cost, abs(place.column - start.column) + abs(place.row - start.row)

    return min(rim(layout(view).terrain, edge), key=effort)


def company(view: TableView, unit: Piece) -> list[tuple[Piece, Hex]]:
    """The unit, and those near it."""
    own = [it for it in in_action(view) if it.side == unit.side]
    near = {unit.id, *(it.id for it in budget.pieces(view, unit, own))}
    return [(it, at.hex) for it in own if it.id in near and (at := view.position(it))]
