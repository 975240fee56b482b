"""Hidden units on a map. Each shows as a marker, which the enemy can't tell from its dummy."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from zlib import crc32

from rules.core.piece import PieceId, Side
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.ground import fog
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.ground.sight import hex_of, hex_width, in_sight, on_the_ground
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.state import Marker, StargruntState
from rules.stargrunt.models.unit import U, Unit


@dataclass(frozen=True)
class DummyRemoved(Public):
    """A marker has turned out to be nothing."""

    hex: Hex
    side: Side


def deploying(table: Table) -> bool:
    return table.battle is not None and table.battle.stage != "fighting"


def markers(table: Table) -> Sequence[Marker]:
    """Every side's, in an order that tells nothing."""
    if isinstance(table, TableView):
        return table.state(StargruntState).markers
    if table.map is None or deploying(table):
        return ()
    found = {place: _marker(unit, place, proven=False) for unit, place in dummies(table)}
    found |= {place: _marker(unit, place, proven=unit.proven) for unit, place in on_the_ground(table) if unit.hidden}
    return tuple(sorted(found.values(), key=attrgetter("hex")))


def _marker(unit: Unit, place: Hex, *, proven: bool) -> Marker:
    return Marker(hex=place, side=unit.side, in_position=unit.dug_in, proven=proven)


def dummies(table: Table) -> Iterator[tuple[Unit, Hex]]:
    """Each with the unit that it came with."""
    for unit in table.every(Unit):
        if unit.dummy and table.map and table.position(unit):
            yield from ((unit, place) for place in unit.dummies if place in table.map.terrain)


def enemy_marker(table: Table, unit: Unit, place: Hex) -> Marker:
    for marker in markers(table):
        if marker.hex == place and marker.side != unit.side:
            return marker
    raise Refusal(f"There is no enemy marker in {place}. /map show lists the markers, and units go by name.")


def unit_under(table: Table, marker: Marker) -> Unit | None:
    return next((unit for unit, place in on_the_ground(table) if place == marker.hex and unit.hidden), None)


def is_exposed(table: Table, place: Hex, watchers: Sequence[Hex]) -> bool:
    """Whether a marker there needs no spotting: it is seen in the open, or from the next hex."""
    in_the_open = land_of(table).cover(place) == "none"
    return any((in_the_open or at.distance(place) <= 1) and in_sight(table, at, place) for at in watchers)


def detected(table: Table, watchers: Sequence[Unit], targets: Sequence[Unit]) -> set[PieceId]:
    """Fog hides nothing in this game but the units that are under markers."""
    if deploying(table):
        return set()
    posts = [place for watcher in watchers if (place := hex_of(table, watcher))]
    placed = ((unit, place) for unit in targets if (place := hex_of(table, unit)))
    return {unit.id for unit, place in placed if not unit.hidden or is_exposed(table, place, posts)}


def show(ctx: ActionContext, unit: U) -> U:
    """Bring a hidden unit into view, for every side at once."""
    if not ctx.latest(unit).hidden:
        return ctx.latest(unit)
    unit = ctx.reveal(unit)
    if ctx.table.fogged and ctx.table.position(unit):
        fog.update_for(ctx, unit)
    return ctx.latest(unit)


def remove_dummies(ctx: ActionContext, place: Hex) -> bool:
    """Take any dummy off that hex, and say whether there was one."""
    owners = [unit for unit, at in dummies(ctx.table) if at == place]
    for unit in owners:
        ctx.put(unit.with_dummies(at for at in unit.dummies if at != place))
        ctx.note_discovery()
    return bool(owners)


def remove_exposed_dummies(ctx: ActionContext) -> None:
    table = ctx.table
    for unit, place in () if deploying(table) else dummies(table):
        watchers = [at for other, at in on_the_ground(table) if other.side != unit.side]
        if is_exposed(table, place, watchers) and remove_dummies(ctx, place):
            ctx.tell(DummyRemoved(place, unit.side))


def lay_dummies(ctx: ActionContext, unit: Unit, place: Hex) -> None:
    """Give a hidden unit the dummies that it lacks: in cover, and not far from it."""
    table, rules = ctx.table, rules_of(ctx.table)
    count, inches = unit.dummy_allowance(rules)
    if (lacking := count - len(unit.dummies)) > 0:
        land, taken = land_of(table), {*(it.hex for it in markers(table)), *(at for _, at in on_the_ground(table))}
        near = land.map.within(place, int(inches / hex_width(table)) if inches else rules.spotting.dummy_range)
        sites = [at for at in near if at not in taken and land.cover(at) != "none"]
        sites.sort(key=lambda at: crc32(f"{unit.id}{at}".encode()))  # by its id, which no enemy knows
        ctx.put(unit.with_dummies([*unit.dummies, *sites[:lacking]]))
