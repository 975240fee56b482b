"""Who has detected whom: on a map it follows from positions, and without one from this round's /detect."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.piece import PieceId
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.battlefield import Sighting
from rules.heavy_gear.models.fighter import Arc, Fighter
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines, visibility
from rules.heavy_gear.sensors.landscape import Landscape, landscape_of
from rules.heavy_gear.sensors.visibility import Signature, Watcher
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.map.field_of_view import field_of_view
from rules.map.hexes import Hex
from rules.map.layout import Position


class Mark(NamedTuple):
    """A target in its hex, as detection reads it."""

    hex: Hex
    signature: Signature
    cover: int  # its hex's obscurement


class Detection(NamedTuple):
    """How well a watcher has its target."""

    value: int
    obscurement: int
    active: bool  # active sensors found it


def detect(
    landscape: Landscape, unit: Watcher, start: Position, target: Mark, swept: Sighting | None
) -> Detection | None:
    """The rule for a map, which the fog, attacks, menus and the computer all go by."""
    rules, distance = landscape.rules, start.hex.distance(target.hex)
    hexes, beside = ranges.hexes(rules, landscape.metres(distance)), distance <= 1 and not unit.unaided
    certain, arc = beside or unit.unaided or swept, lines.arc_toward(start, target.hex)
    if not (certain or _looked(rules, unit, target.signature, hexes, target.cover, arc)[0]):
        return None  # not even over open ground, so the line needn't be traced
    between, blocker = landscape.crossing(start.hex, target.hex)
    if blocker and not beside:
        return None
    found, seen = _looked(rules, unit, target.signature, hexes, between + target.cover, arc)
    if swept:
        return Detection(max(swept.value, seen.value), seen.obscurement, active=True)
    return seen if found or certain else None


@lru_cache(maxsize=8192)
def _looked(
    rules: HeavyGearRules, unit: Watcher, target: Signature, hexes: int, obscurement: int, arc: Arc
) -> tuple[bool, Detection]:
    """Whether any way of seeing finds the target, and the best that they come to."""
    looks = visibility.looks(rules, unit, target, hexes, obscurement, arc)
    ways = [look.way for look in looks if look.detected]
    return bool(ways), Detection(max([0, *(look.detection for look in looks)]), obscurement, "active" in ways)


def noted(table: Table, unit: Fighter, target: Fighter) -> Sighting | None:
    """What /detect found this round. On a map only sweeps are noted."""
    for seen in battlefield(table).sightings:
        if (seen.spotter, seen.target) == (unit.id, target.id):
            return seen
    return None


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
    swept, start = noted(table, unit, target), table.position(unit)
    if not (start and table.position(target)):
        return swept
    seen = detect(landscape_of(table), visibility.watcher(table, unit), start, mark(table, target), swept)
    if seen is None:
        return None
    return Sighting(
        spotter=unit.id, target=target.id, value=seen.value, obscurement=min(seen.obscurement, 99), active=seen.active
    )


def mark(table: Table, target: Fighter) -> Mark:
    landscape, place = landscape_of(table), layout(table).positions[target.id].hex
    return Mark(place, visibility.signature(target, landscape.rules), landscape.cover(place, target))


def detected(table: Table, units: Sequence[Fighter], targets: Sequence[Fighter]) -> set[PieceId]:
    """Those of the targets that any of the units detects."""
    landscape, positions = landscape_of(table), layout(table).positions
    unfound = {target.id: (target, mark(table, target)) for target in targets}
    for unit in units:
        if not unfound:
            break
        eyes, start = visibility.watcher(table, unit), positions[unit.id]
        for target, there in list(unfound.values()):
            sought = not (eyes.unaided and target.hidden)
            if sought and detect(landscape, eyes, start, there, noted(table, unit, target)):
                del unfound[target.id]
    return {target.id for target in targets} - unfound.keys()


def sees_into(table: Table, unit: Fighter, hexes: Iterable[Hex]) -> set[Hex]:
    """The hexes in which it would detect even a still and silent Gear."""
    landscape, start, watcher = landscape_of(table), layout(table).positions[unit.id], visibility.watcher(table, unit)
    still = Signature(landscape.rules.motion_after(0).concealment)
    field = field_of_view(layout(table).terrain, (landscape.conditions, watcher, start.hex, start.facing))
    return field.among(
        hexes, lambda at: bool(detect(landscape, watcher, start, Mark(at, still, landscape.cover(at, None)), None))
    )


def drop_blocked_sweeps(ctx: ActionContext) -> None:
    """A sweep's success holds only while the line stays open."""
    table, sightings = ctx.table, battlefield(ctx.table).sightings
    pairs = ((seen, lines.between(table, table.pieces[seen.spotter], table.pieces[seen.target])) for seen in sightings)
    if (kept := tuple(seen for seen, line in pairs if not (line and line.blocker))) != sightings:
        change_battlefield(ctx, sightings=kept)
