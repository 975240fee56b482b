"""What the map says of the line from a piece to another, or to a hex: range, arcs, obscurement and what blocks it."""

from typing import NamedTuple

from rules.core.memo import memoised
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.models.state import Table
from rules.heavy_gear.models.fighter import Arc, Fighter, Weapon, WeaponArc
from rules.heavy_gear.movement.ranges import Measure
from rules.heavy_gear.sensors.landscape import Landscape, landscape_of
from rules.map.bearings import bearing, facing_toward, in_arc
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.lines import Blocker

_WEAPON_ARCS: dict[WeaponArc, tuple[int, int]] = {
    "forward": (-90, 90),
    "rear": (90, 270),
    "right": (0, 180),
    "left": (180, 360),
    "turret": (0, 360),
}


class Line(NamedTuple):
    """From one place on the map to another."""

    start: Position
    end: Position
    metres: int
    between: int  # the obscurement of the hexes between
    own: int  # and of the target's
    blocker: Blocker | None
    as_cover: int = 0  # how much of `own` is terrain that counts as the target's cover instead

    @property
    def measure(self) -> Measure | None:
        return self.metres

    def measure_for(self, weapon: Weapon) -> Measure | None:
        return self.metres

    @property
    def obscurement(self) -> int:
        return self.between + self.own

    @property
    def adjacent(self) -> bool:
        return self.start.hex.distance(self.end.hex) <= 1

    @property
    def struck_arc(self) -> Arc:
        """Which side of the target faces the start."""
        return arc_toward(self.end, self.start.hex)

    @property
    def looking_arc(self) -> Arc:
        """Where the target lies, as the looker faces."""
        return arc_toward(self.start, self.end.hex)


class TypedLine(NamedTuple):
    """A line that no map measures: what people have typed, and the usual case for the rest."""

    measure: Measure | None
    own: int
    obscurement: int
    blocker: None = None
    as_cover: int = 0
    struck_arc: Arc = "front"
    looking_arc: Arc = "front"

    def measure_for(self, weapon: Weapon) -> Measure | None:
        """Using a close weapon says that the attacker has closed in since the range was given."""
        return self.measure if weapon.range else None


@memoised
def between(table: Table, piece: Piece, target: Piece) -> Line | None:
    """None unless both are on the map."""
    start, end = table.position(piece), table.position(target)
    return line(table, start, end, target) if start and end else None


def line(table: Table, start: Position, end: Position, target: Piece | None = None) -> Line:
    return over(landscape_of(table), start, end, target)


def over(landscape: Landscape, start: Position, end: Position, target: Piece | None) -> Line:
    obscured, blocker = landscape.crossing(start.hex, end.hex)
    metres = landscape.metres(start.hex.distance(end.hex))
    takes_cover = isinstance(target, Fighter) and not (target.vehicle_scale or target.obscurement)
    as_cover = landscape.terrain_obscurement(end.hex) if takes_cover else 0
    return Line(start, end, metres, obscured, landscape.cover(end.hex, target), blocker, as_cover)


def arc_toward(position: Position, other: Hex) -> Arc:
    angle = abs(bearing(position.hex, position.facing, other)) if position.facing else 0
    return "front" if angle <= 90 else "rear" if angle > 150 else "rear flank"


def bears(weapon: Weapon, position: Position, target: Hex) -> bool:
    """Whether the target is in the weapon's arc."""
    if position.facing is None or position.hex == target:
        return True
    if weapon.arc == "fixed forward":
        return in_arc(position.hex.neighbour(position.facing), position.facing, target, -60, 60)
    return in_arc(position.hex, position.facing, target, *_WEAPON_ARCS[weapon.arc])


def require_arc(firer: Fighter, weapon: Weapon, aimed: Line) -> None:
    if not bears(weapon, aimed.start, aimed.end.hex):
        raise Refusal(
            f"{aimed.end.hex} is outside the {weapon.arc} arc of {firer.name}'s {weapon.name}, as it faces "
            f"{aimed.start.facing}. Turn it with /move facing:{facing_toward(aimed.start.hex, aimed.end.hex)}."
        )


def require_open(firer: Fighter, aimed: Line | TypedLine) -> None:
    if isinstance(aimed, Line) and aimed.blocker:
        raise Refusal(f"{firer.name}'s line to {aimed.end.hex} is blocked by {aimed.blocker}. Move, or aim elsewhere.")
