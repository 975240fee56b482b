"""Checks that a piece can act, or be attacked."""

from rules.core.memo import memoised
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, require_enemy, seen_piece
from rules.engine.turns.faults import enforce
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, System, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew

SYSTEM_NAMES: dict[System, str] = {
    "sensors": "sensors",
    "comms": "comms",
    "ecm": "ECM",
    "eccm": "ECCM",
    "designator": "target designator",
}


@memoised
def own_unit(table: Table, actor: Actor, piece_id: PieceId) -> Fighter:
    """The actor's character or vehicle, able to act. A pilot acts through their vehicle."""
    unit = crew.unit(table, own_piece(table, actor, piece_id, Fighter))
    crew.require_able(table, unit)
    return unit


@memoised
def target(table: Table, actor: Actor, piece_id: PieceId) -> Fighter:
    piece = seen_piece(table, actor, piece_id, Fighter)
    require_enemy(table, actor, piece)
    require_standing(piece)
    if carrier := crew.carrier(table, piece):
        raise Refusal(f"{piece.name} is aboard {carrier.name}. Name that instead.")
    return piece


def require_outside(table: Table, piece: Fighter) -> None:
    if carrier := crew.carrier(table, piece):
        raise Refusal(f"{piece.name} is aboard {carrier.name}. /dismount gets it out.")


def require_standing(piece: Fighter) -> None:
    if piece.is_gone:
        fresh = f", or add one as “new {piece.profile}”" if piece.profile else ""
        raise Refusal(f"{piece.name} is {piece.out_of_action} already. Name another target{fresh}.")


def require_comms(piece: Fighter) -> Fighter:
    return piece if piece.rating("comms") is not None else require_system(piece, "comms")


def require_system(piece: Fighter, system: System) -> Vehicle:
    name = SYSTEM_NAMES[system]
    if not isinstance(piece, Vehicle):
        raise Refusal(f"{piece.name} is on foot, with no {name}. Name a vehicle, or /mount one.")
    if system in piece.damage.lost_systems:
        raise Refusal(f"{piece.name} has lost its {name}. /heal repairs it.")
    if piece.rating(system) is None:
        raise Refusal(f"{piece.name} has no {name}, whatever its crew's skill. /edit can fit one.")
    return piece


def may_act(table: Table, piece: Fighter) -> bool:
    try:
        require_action(table, piece)
    except Refusal:
        return False
    return True


def require_action(table: Table, piece: Fighter) -> None:
    """Actions that were given up are gone even with free turns."""
    require_outside(table, piece)
    if (piece.turn.evasive or piece.turn.aiming) and not sequence.actions_left(table, piece):
        manner = "aiming" if piece.turn.aiming else piece.evading
        raise Refusal(f"{piece.name} is {manner}, which takes every action. Wait for the next round, or buy one.")
    enforce(table, sequence.out_of_actions(table, piece))


def require_shot(table: Table, piece: Fighter, weapon: Weapon, target: Fighter) -> None:
    """An attack takes an action, unless it is the rest of one."""
    require_outside(table, piece)
    if not piece.continues_action(rules_of(table), weapon, target):
        require_action(table, piece)


def require_attack(table: Table, piece: Fighter) -> None:
    require_action(table, piece)
    require_steady(piece)


def require_steady(piece: Fighter) -> None:
    if not piece.is_steady:
        raise Refusal(f"{piece.name} is sprinting, and can't attack. Slow down with /move.")
