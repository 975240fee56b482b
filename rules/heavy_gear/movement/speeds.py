"""What moving does to a fighter's aim, and to the aim of others."""

import data
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.engine.action import Assumed
from rules.heavy_gear.models.character import FAST, Character, Pace
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle

TABLES = data.load("heavy_gear")
PACE_NAMES: dict[Pace, str] = {
    "still": "still",
    "walk": "walking",
    "jog": "jogging",
    "run": "running",
    "sprint": "sprinting",
}


def speed_band(vehicle: Vehicle) -> str:
    hexes, combat = vehicle.hexes_moved, vehicle.speed(vehicle.current_mode).combat
    if hexes == 0:
        return "stationary"
    return "half combat speed" if 2 * hexes <= combat else "combat speed" if hexes <= combat else "top speed"


def attacking(piece: Fighter) -> tuple[int, str]:
    if isinstance(piece, Vehicle):
        return TABLES["vehicle_movement"]["attack"][speed_band(piece)], speed_band(piece)
    pace: Pace = "run" if _pace(piece) == "sprint" else _pace(piece)
    return TABLES["pace"]["attack"][pace], PACE_NAMES[pace]


def require_steady(piece: Fighter) -> None:
    if isinstance(piece, Character) and _pace(piece) == "sprint":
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


def assumed_speeds(*pieces: Fighter) -> list[Assumed]:
    """Say so when a vehicle's speed counts and it has never declared one."""
    unmoved = [
        piece.name for piece in pieces if isinstance(piece, Vehicle) and piece.hexes is None and piece.hexes_moved
    ]
    return [Assumed(f"{listed(unmoved)} at combat speed")] if unmoved else []


def hexes_moved(piece: Fighter) -> int:
    """On a vehicle's map, a character who moves at all covers one hex."""
    return piece.hexes_moved if isinstance(piece, Vehicle) else int(_pace(piece) != "still")


def _pace(piece: Fighter) -> Pace:
    assert isinstance(piece, Character)
    return "still" if piece.prone else piece.pace
