"""Pilots and crews: whose skills a piece rolls, and whether it can act."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from rules.core.memo import memoised
from rules.core.people import UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.engine.permissions import controls, is_public
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.seen import SeenCharacter
from rules.heavy_gear.models.vehicle import Vehicle

F = TypeVar("F", bound=Fighter)


def operator(table: Table, piece: Fighter) -> Fighter:
    """The pilot of a vehicle that has one, and otherwise the piece. Command points are counted here."""
    pilot = table.get(piece.pilot, Character) if isinstance(piece, Vehicle) and piece.pilot else None
    return pilot or table.latest(piece)


def mount(table: Table, piece: Fighter) -> Vehicle | None:
    """The vehicle that a character is piloting."""
    return _mounts(table).get(piece.id)


@memoised
def _mounts(table: Table) -> Mapping[PieceId, Vehicle]:
    return {vehicle.pilot: vehicle for vehicle in reversed(table.every(Vehicle)) if vehicle.pilot}


def carrier(table: Table, piece: Fighter) -> Vehicle | None:
    """The vehicle that it rides in. A passenger has no hex, so one that is put on the map has got out."""
    return table.get(piece.riding_in, Vehicle) if piece.riding_in and not table.position(piece) else None


def passengers(table: Table, vehicle: Piece) -> list[Fighter]:
    return [piece for piece in table.every(Fighter) if piece.riding_in == vehicle.id and carrier(table, piece)]


def unit(table: Table, piece: Fighter) -> Fighter:
    """What stands on the battlefield: a pilot's vehicle, and otherwise the piece."""
    return mount(table, piece) or piece


def units(table: Table, side: Side | None = None) -> list[Fighter]:
    """Everything on the battlefield, with a pilot and their vehicle counted once."""
    return [piece for piece in _units(table) if side is None or piece.side == side]


@memoised
def _units(table: Table) -> Sequence[Fighter]:
    pilots = _mounts(table)
    return [piece for piece in table.every(Fighter) if piece.id not in pilots]


def foes(table: Table, piece: Fighter) -> list[Fighter]:
    return [foe for foe in units(table) if foe.side != piece.side and not (foe.out_of_action or carrier(table, foe))]


@memoised
def disabled(table: Table, piece: Fighter) -> str | None:
    """Why the piece can do nothing, as a clause."""
    down = piece if piece.out_of_action else operator(table, piece)
    return f"{down.name} is {why}" if (why := down.out_of_action) else None


def in_view(table: Table, side: Side | None = None) -> list[Fighter]:
    """The units that are in action, and that anybody may see."""
    return [piece for piece in units(table, side) if is_public(table, piece) and not disabled(table, piece)]


def controlled(table: Table, user: UserId | None, side: Side | None = None) -> list[Fighter]:
    """The units that are in action, and that the user acts for."""
    return [piece for piece in units(table, side) if controls(table, user, piece) and not disabled(table, piece)]


def require_able(table: Table, piece: Fighter) -> None:
    if reason := disabled(table, piece):
        pilot = operator(table, piece)
        if pilot.id != piece.id and not pilot.out_of_action:
            raise Refusal(f"{reason}. {pilot.name} can get out with /dismount.")
        raise Refusal(
            f"{reason}. Name another piece, or use {'/mount' if piece.out_of_action == 'empty' else '/heal'}."
        )


def reveal(ctx: ActionContext, piece: F) -> F:
    """A pilot comes into view with their vehicle, and isn't worth a word of their own."""
    pilot = operator(ctx.table, piece)
    if pilot.id != piece.id:
        ctx.reveal(pilot, quietly=True)
    return ctx.reveal(piece)


def skill(table: Table, piece: Fighter, name: str, specialties: Iterable[str] = ()) -> Attempt:
    """A skill roll. One specialization counts if it names any of `specialties`."""
    who = operator(table, piece)
    # A stock crew is a better guess at a pilot than a stock soldier is.
    roller = piece if isinstance(who, SeenCharacter) and who.id != piece.id else who
    return roller.attempt(rules_of(table), name, specialties)


def attribute(table: Table, piece: Fighter, name: str) -> Attempt:
    """A test of an attribute, or of Health or Strength."""
    who, dice = operator(table, piece), Attempt(rules_of(table).characters.attribute_dice)
    if isinstance(who, Character):
        return dice.plus((getattr(who, name.lower()), name), (-who.wounds.penalty, "wounds"))
    return dice
