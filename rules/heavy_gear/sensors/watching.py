"""Who has detected whom: on a map it follows from positions, and without one from this round's /detect."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from typing import get_args

from rules.core.memo import memoised
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.state import Table
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.battlefield import Sighting
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Arc, Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines, visibility
from rules.heavy_gear.sensors.ground import Ground, ground_of
from rules.heavy_gear.sensors.lines import Line
from rules.heavy_gear.sensors.visibility import Signature, Watcher
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.map.field_of_view import field_of_view
from rules.map.hexes import Hex
from rules.map.layout import Position


def noted(table: Table, unit: Fighter, target: Fighter) -> Sighting | None:
    """What /detect found this round. On a map only sweeps are noted."""
    pair = unit.id, target.id
    return next((seen for seen in battlefield(table).sightings if (seen.spotter, seen.target) == pair), None)


def note(
    ctx: ActionContext, unit: Fighter, target: Fighter, looks: Sequence[visibility.Look], obscurement: int | None
) -> None:
    """The best of a round's looks stands."""
    earlier = noted(ctx.table, unit, target)
    by_active = any(look.detected and look.way in ("active", "sweep") for look in looks)
    seen = Sighting(
        spotter=unit.id,
        target=target.id,
        value=max(earlier.value if earlier else 0, *(look.detection for look in looks)),
        obscurement=earlier.obscurement if earlier and obscurement is None else obscurement,
        active=by_active or bool(earlier and earlier.active),
    )
    others = (other for other in battlefield(ctx.table).sightings if other != earlier)
    change_battlefield(ctx, sightings=(*others, seen))


@memoised
def sighting(table: Table, unit: Fighter, target: Fighter) -> Sighting | None:
    """How well the unit has the target now, if it has detected it."""
    swept, line = noted(table, unit, target), lines.between(table, unit, target)
    if line is None:
        return swept
    if line.blocker and not line.adjacent:
        return None
    looks = visibility.looks(
        visibility.watcher(table, unit), visibility.signature(target), line.hexes, line.obscurement, line.looking_arc
    )
    if not (swept or line.adjacent or isinstance(unit, Character) or any(look.detected for look in looks)):
        return None
    return Sighting(
        spotter=unit.id,
        target=target.id,
        value=max([swept.value if swept else 0, *(look.detection for look in looks)]),
        obscurement=min(line.obscurement, 99),
        active=bool(swept) or any(look.detected and look.way == "active" for look in looks),
    )


def require_sighting(table: Table, unit: Fighter, target: Fighter, line: Line) -> None:
    """Direct fire and tags need an open line, and the unit's own detection."""
    lines.require_open(unit, line)
    if not sighting(table, unit, target):
        raise Refusal(
            f"{unit.name} hasn't detected {target.name} itself. /detect shows why: close in, sweep or fire indirectly."
        )


def detected(table: Table, vehicles: Sequence[Vehicle], targets: Sequence[Fighter]) -> set[PieceId]:
    """Those of the targets that any of one side's vehicles detects: `sighting` for many pairs, without the working."""
    positions, noise = layout(table).positions, spectrum.sensor_noise(table, vehicles[0].side)
    watchers = [(positions[unit.id], visibility.watcher(table, unit, noise)) for unit in vehicles]
    ground, sweepers = ground_of(table), {unit.id for unit in vehicles}
    found = {seen.target for seen in battlefield(table).sightings if seen.spotter in sweepers}
    for target in targets:
        end, signature = positions[target.id].hex, visibility.signature(target)
        cover = ground.cover(end, target)
        if any(spots(ground, watcher, start, signature, end, cover) for start, watcher in watchers):
            found.add(target.id)
    return found.intersection(target.id for target in targets)


def lookout(table: Table, unit: Vehicle, targets: Sequence[Fighter]) -> Callable[[Position], set[PieceId]]:
    """The same for one vehicle, from wherever it might stand."""
    ground, watcher, positions = ground_of(table), visibility.watcher(table, unit), layout(table).positions
    swept = {target.id for target in targets if noted(table, unit, target)}
    ends = ((target, positions[target.id].hex) for target in targets)
    marks = {target.id: (visibility.signature(target), end, ground.cover(end, target)) for target, end in ends}
    return lambda start: swept | {target for target, mark in marks.items() if spots(ground, watcher, start, *mark)}


def sees_into(table: Table, unit: Vehicle, hexes: Iterable[Hex]) -> set[Hex]:
    """The hexes in which it would detect even a still and silent Gear."""
    ground, start, watcher = ground_of(table), layout(table).positions[unit.id], visibility.watcher(table, unit)
    still = Signature()
    field = field_of_view(layout(table).terrain, (ground.conditions, watcher, start.hex, start.facing))
    return field.among(hexes, lambda place: spots(ground, watcher, start, still, place, ground.cover(place, None)))


def drop_blocked_sweeps(ctx: ActionContext) -> None:
    """A sweep's success holds only while the line stays open."""
    table, sightings = ctx.table, battlefield(ctx.table).sightings
    pairs = ((seen, lines.between(table, table.pieces[seen.spotter], table.pieces[seen.target])) for seen in sightings)
    if (kept := tuple(seen for seen, line in pairs if not (line and line.blocker))) != sightings:
        change_battlefield(ctx, sightings=kept)


def spots(ground: Ground, unit: Watcher, start: Position, signature: Signature, end: Hex, cover: int) -> bool:
    if (distance := start.hex.distance(end)) <= 1:
        return True
    hexes = ranges.hexes(ground.metres(distance))
    if not _arcs(unit, signature, hexes, cover):  # not even at best, so the line needn't be traced
        return False
    between, blocker = ground.crossing(start.hex, end)
    arcs = () if blocker else _arcs(unit, signature, hexes, between + cover)
    # The arc needs working out only where it makes the difference.
    return bool(arcs) and ("rear" in arcs or lines.arc_toward(start, end) in arcs)


@lru_cache(maxsize=4096)
def _arcs(unit: Watcher, target: Signature, hexes: int, obscurement: int) -> tuple[Arc, ...]:
    """Those of the watcher's arcs in which it would detect the target."""
    looks = partial(visibility.looks, unit, target, hexes, obscurement)
    return tuple(arc for arc in get_args(Arc) if any(look.detected for look in looks(arc)))
