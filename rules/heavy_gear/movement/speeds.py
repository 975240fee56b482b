"""The speed that counts for a fighter's attacks, on a map or without one."""

from rules.core.memo import memoised
from rules.core.text import listed
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.engine.events import Assumed
from rules.engine.state import Table
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import PACE_NAMES
from rules.heavy_gear.models.fighter import Fighter, Pace, SpeedBand
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.units.crew import F


@memoised
def held(table: Table, piece: F, named: SpeedBand | None = None) -> F:
    """The piece once it attacks."""
    return piece.held(named) if table.position(piece) else piece


def at_last_speed(table: Table, piece: F) -> F:
    """The piece for a shot out of turn: until it has had this round's, at the speed of its last."""
    if not (isinstance(piece, Vehicle) and table.position(piece)):
        return piece
    if piece.turn.moved or piece.driving.held_to or piece.id in table.turns.done:
        return piece
    # One that starts the combat hidden has been lying in wait.
    first = "stationary" if piece.hidden else piece.firing_speed(mapped=False)
    return piece.but(driving=piece.driving.but(held_to=piece.driving.last_band or first))


def attack_at(rules: HeavyGearRules, speed: SpeedBand | Pace) -> Modifier:
    if speed in PACE_NAMES:
        pace = "run" if speed == "sprint" else speed
        return Modifier(rules.pace.attack[pace], PACE_NAMES[pace])
    return Modifier(rules.speed_attack[speed], speed)


def attacking(table: Table, piece: Fighter) -> Modifier:
    return attack_at(rules_of(table), piece.firing_speed(mapped=table.position(piece) is not None))


def off_map(table: Table, piece: Fighter) -> list[Fighter]:
    """The piece, unless the map knows how far it has moved this round."""
    return [] if table.position(piece) else [piece]


def assumed_speeds(*pieces: Fighter) -> list[Assumed]:
    """Say so when a vehicle's speed counts and it has never declared one."""
    unmoved = [
        piece.name for piece in pieces if isinstance(piece, Vehicle) and piece.hexes is None and piece.hexes_moved
    ]
    return [Assumed(f"{listed(unmoved)} at combat speed")] if unmoved else []


def at_rest(table: Table, piece: F) -> F:
    """The piece once its turn or the round is over, when the map knows whether it has stood still."""
    return piece.at_rest() if table.position(piece) and not piece.turn.moved else piece


def note_if_still(ctx: ActionContext, piece: Fighter) -> None:
    if (rested := at_rest(ctx.table, piece)) is not piece:
        ctx.put(rested)
