"""Where units stand, how far apart they are, and whether one sees another."""

from collections.abc import Sequence

from rules.core.memo import memoised
from rules.core.refusals import Refusal
from rules.engine.models.settings import INCH
from rules.engine.models.state import Table
from rules.map.bearings import bearing
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.unit import Facing, Unit


def hex_of(table: Table, unit: Unit) -> Hex | None:
    return position.hex if (position := table.position(unit)) else None


def hex_width(table: Table) -> float:
    """In inches."""
    return table.scale / INCH


def inches_between(table: Table, start: Hex, end: Hex) -> float:
    return start.distance(end) * hex_width(table)


def in_sight(table: Table, start: Hex, end: Hex) -> bool:
    return land_of(table).blocker(start, end) is None


def require_sight(table: Table, unit: Unit, start: Hex, end: Hex, what: str) -> None:
    if blocker := land_of(table).blocker(start, end):
        raise Refusal(f"{unit.name} can't see {what}: the line is blocked by {blocker}. /map sight draws it.")


def facing_struck(rules: StargruntRules, vehicle: Position, origin: Hex) -> Facing:
    angle = abs(bearing(vehicle.hex, vehicle.facing, origin)) if vehicle.facing else 0
    return "front" if angle <= rules.armor.front_arc else "rear" if angle >= 180 - rules.armor.front_arc else "side"


@memoised
def on_the_ground(table: Table) -> Sequence[tuple[Unit, Hex]]:
    """The units on the map that are in action, apart from passengers."""
    positions = table.map.positions if table.map else {}
    placed = ((table.get(piece, Unit), at.hex) for piece, at in positions.items())
    return tuple((unit, place) for unit, place in placed if unit and not (unit.out_of_action or unit.riding))


def known_enemies(table: Table, unit: Unit) -> list[tuple[Unit, Hex]]:
    return [(other, place) for other, place in on_the_ground(table) if other.side != unit.side and not other.hidden]
