"""What moving does to a fighter's aim, and to the aim of others."""

from typing import get_args

import data
from rules.core.memo import memoised
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.engine.events import Assumed
from rules.engine.state import Table
from rules.heavy_gear.models.character import FAST, Character, Pace
from rules.heavy_gear.models.fighter import Fighter, SpeedBand
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.units.crew import F

TABLES = data.load("heavy_gear")
PACE_NAMES: dict[Pace, str] = {
    "still": "still",
    "walk": "walking",
    "jog": "jogging",
    "run": "running",
    "sprint": "sprinting",
}


BANDS: tuple[SpeedBand, ...] = get_args(SpeedBand)
_ATTACK = {
    speed: Modifier(value, PACE_NAMES.get(speed, speed))
    for speed, value in (TABLES["vehicle_movement"]["attack"] | TABLES["pace"]["attack"]).items()
}


def band_of(moved: int, combat: int) -> SpeedBand:
    if moved == 0:
        return "stationary"
    return "half combat speed" if 2 * moved <= combat else "combat speed" if moved <= combat else "top speed"


def speed_band(table: Table, vehicle: Vehicle) -> SpeedBand:
    """On a map, by the points spent so far this round. Without one, by its last declared move."""
    if table.position(vehicle) is None:
        return band_of(vehicle.hexes_moved, vehicle.speed(vehicle.current_mode).combat)
    driving = vehicle.driving
    return "top speed" if driving.at_top else max(driving.band, driving.held_to or driving.band, key=BANDS.index)


@memoised
def held(table: Table, piece: F, named: SpeedBand | None = None) -> F:
    """The piece once it attacks: on a map it is then held to its speed so far, or to a faster one that it names."""
    if isinstance(piece, Character) and _stands_still(table, piece):
        return piece.but(pace="still")
    if not (isinstance(piece, Vehicle) and table.position(piece)):
        return piece
    band = max(speed_band(table, piece), named or "stationary", key=BANDS.index)
    if piece.driving.held_to:
        return piece
    return piece.but(driving=piece.driving.but(held_to=band), hexes=0 if band == "stationary" else piece.hexes)


def at_last_speed(table: Table, piece: F) -> F:
    """The piece for a shot out of turn: until it has had this round's, at the speed of its last."""
    if not (isinstance(piece, Vehicle) and table.position(piece)):
        return piece
    if piece.turn.moved or piece.driving.held_to or piece.id in table.turns.done:
        return piece
    # One that starts the combat hidden has been lying in wait.
    first = "stationary" if piece.hidden else band_of(piece.hexes_moved, piece.speed(piece.current_mode).combat)
    return piece.but(driving=piece.driving.but(held_to=piece.driving.last_band or first))


def attack_at(speed: SpeedBand | Pace) -> Modifier:
    return _ATTACK["run" if speed == "sprint" else speed]


def attacking(table: Table, piece: Fighter) -> Modifier:
    if isinstance(piece, Vehicle):
        return attack_at(speed_band(table, piece))
    return attack_at("still" if _stands_still(table, piece) else _pace(piece))


def is_steady(piece: Fighter) -> bool:
    return not (isinstance(piece, Character) and _pace(piece) == "sprint")


def require_steady(piece: Fighter) -> None:
    if not is_steady(piece):
        raise Refusal(f"{piece.name} is sprinting, and can't attack. Slow down with /move.")


def defending(piece: Fighter) -> tuple[int, str]:
    if isinstance(piece, Vehicle):
        hexes = piece.hexes_moved
        modifier = [modifier for least, modifier in TABLES["vehicle_movement"]["defence"] if hexes >= least][-1]
        return modifier, f"for {counted(hexes, 'hex', 'hexes')}" if hexes else "stationary"
    return TABLES["pace"]["defence"][_pace(piece)], PACE_NAMES[_pace(piece)]


def require_legs(character: Character, pace: Pace | None) -> None:
    if pace in FAST and character.wounds.lame:
        raise Refusal(f"{character.name} can't use a leg, and can walk at best. Give pace:walk.")


def off_map(table: Table, piece: Fighter) -> list[Fighter]:
    """The piece, unless the map knows how far it has moved this round."""
    return [] if table.position(piece) else [piece]


def assumed_speeds(*pieces: Fighter) -> list[Assumed]:
    """Say so when a vehicle's speed counts and it has never declared one."""
    unmoved = [
        piece.name for piece in pieces if isinstance(piece, Vehicle) and piece.hexes is None and piece.hexes_moved
    ]
    return [Assumed(f"{listed(unmoved)} at combat speed")] if unmoved else []


def hexes_moved(piece: Fighter) -> int:
    """On a vehicle's map, a character who moves at all covers one hex."""
    return piece.hexes_moved if isinstance(piece, Vehicle) else int(_pace(piece) != "still")


def at_rest(table: Table, piece: F) -> F:
    """The piece once its turn or the round is over, when the map knows whether it has stood still."""
    if isinstance(piece, Vehicle) and _stands_still(table, piece) and not piece.driving.entered:
        return piece.but(hexes=0)
    if isinstance(piece, Character) and _stands_still(table, piece):
        return piece.but(pace="still")
    return piece


def note_if_still(ctx: ActionContext, piece: Fighter) -> None:
    if (rested := at_rest(ctx.table, piece)) is not piece:
        ctx.put(rested)


def _stands_still(table: Table, piece: Fighter) -> bool:
    return table.position(piece) is not None and not piece.turn.moved


def _pace(piece: Fighter) -> Pace:
    assert isinstance(piece, Character)
    return "still" if piece.prone else piece.pace
