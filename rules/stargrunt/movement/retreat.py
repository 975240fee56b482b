"""Moves that a unit doesn't choose: falling back from an assault, and the flight of the Routed."""

from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.engine.ground.placing import layout, require_position
from rules.engine.models.state import Table
from rules.map.edges import Edge, from_edge
from rules.map.hexes import Hex
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.routes import Route, Router
from rules.stargrunt.ground.sight import hex_of, inches_between, known_enemies, on_the_ground
from rules.stargrunt.ground.standing import passengers
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.attack import cross
from rules.stargrunt.models.unit import Unit

Fate: TypeAlias = Literal["falls back", "flees", "leaves the table", "surrenders", "scatters"]


@dataclass(frozen=True)
class Retreated(OfUnit[Unit]):
    """A unit has given ground, or had none to give."""

    fate: Fate
    inches: float = 0
    end: Hex | None = None


def baseline(table: Table, unit: Unit) -> Edge:
    """Its side's edge in a battle, or else the one that its side is most nearly between the enemy and."""
    if own := table.force(unit.side).edge:
        return own
    hex_map, enemies = layout(table).terrain, [place for _, place in known_enemies(table, unit)]
    friends = [at for other, at in on_the_ground(table) if other.side == unit.side and not other.hidden]

    def mean(edge: Edge, places: list[Hex]) -> float:
        return sum(from_edge(hex_map, edge, place) for place in places) / max(1, len(places))

    edges: tuple[Edge, ...] = get_args(Edge)
    return min(edges, key=lambda edge: mean(edge, friends or [require_position(table, unit).hex]) - mean(edge, enemies))


def _fall_back_distance(table: Table, unit: Unit) -> int:
    rules = rules_of(table)
    return max(rules.movement.fall_back, unit.move_die(rules))


def ways_back(table: Table, unit: Unit) -> dict[Hex, Route]:
    """Where on the map it could fall back to."""
    return Router(table, unit).reach(_fall_back_distance(table, unit))


def fall_back(ctx: ActionContext, unit: Unit, threat: Hex | None) -> Retreated:
    """As far from the threat as it can get, and of such hexes the best covered. With nowhere to go it surrenders."""
    unit = ctx.put(ctx.latest(unit).dislodged())
    table, rules = ctx.table, rules_of(ctx.table)
    if threat is None or hex_of(table, unit) is None:
        return Retreated(unit, "falls back", _fall_back_distance(table, unit))
    cover, routes = land_of(table).cover, ways_back(table, unit)
    if not routes:
        return _taken_out(ctx, unit, "surrenders")
    mined = Router(table, unit).mined
    end = max(routes, key=lambda place: (place not in mined, place.distance(threat), rules.cover[cover(place)]))
    return _run(ctx, unit, routes[end], "falls back")


def _run(ctx: ActionContext, unit: Unit, route: Route, fate: Fate) -> Retreated:
    run = route.stopped_after(len(cross(ctx, unit, route.hexes).hexes) - 1)
    return Retreated(ctx.latest(unit), fate, run.cost, run.end)


def rout(ctx: ActionContext) -> None:
    """As the turn ends, each Routed unit on the map flees: its moves, or one fewer if it has moved already."""
    for unit, _ in on_the_ground(ctx.table):
        if unit.confidence == "Routed":
            ctx.tell(_flee(ctx, show(ctx, unit)))


def _flee(ctx: ActionContext, unit: Unit) -> Retreated:
    table, rules, router = ctx.table, rules_of(ctx.table), Router(ctx.table, unit)
    hex_map, edge = layout(table).terrain, baseline(table, unit)
    home = {at for at in hex_map.hexes() if not from_edge(hex_map, edge, at)}
    route = None if unit.crippled else router.nearest(home)
    if route is None:
        reach = rules.movement.surrender
        near = any(inches_between(table, router.start, at) <= reach for _, at in known_enemies(table, unit))
        return _taken_out(ctx, unit, "surrenders" if near else "scatters")
    distance = unit.move_die(rules) * max(1, rules.movement.rout_moves - unit.turn.moved)
    if route.cost < distance:
        fled = _run(ctx, unit, route, "flees")
        away = fled.end == route.end and not (fled.unit.out_of_action or fled.unit.crippled)
        return _taken_out(ctx, fled.unit, "leaves the table") if away else fled
    return _run(ctx, ctx.put(unit.dislodged()), route.within(distance), "flees")


def _taken_out(ctx: ActionContext, unit: Unit, fate: Fate) -> Retreated:
    for each in [unit, *passengers(ctx.table, unit)]:
        living = tuple(figure for figure in range(1, each.figures + 1) if figure not in each.dead + each.evacuated)
        ctx.put(
            each.but(captured=living, wounded=(), stabilised=(), patients=())
            if fate == "surrenders"
            else each.but(fled=True)
        )
    return Retreated(ctx.latest(unit), fate)
