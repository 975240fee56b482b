"""Turning a table's pieces into what a file holds."""

from rules.core.people import UserId
from rules.core.piece import Piece, own_side
from rules.engine import stock
from rules.engine.permissions import controls
from rules.engine.state import AnyPiece, Table
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.units.removal import inseparable
from rules.roster.columns import differences
from rules.roster.kit import kit
from rules.roster.rows import Record


def records(table: Table, viewer: UserId) -> list[Record]:
    """The pieces whose whole cards the viewer may read, as they will stand after the combat."""
    force = {piece.id: piece for piece in table.pieces.values() if controls(table, viewer, piece)}
    found = []
    for piece in force.values():
        side = "" if piece.side == own_side(viewer) else table.side_name(piece.side)
        pilot = force.get(piece.pilot or "") if isinstance(piece, Vehicle) else None
        record = _record(piece.after_combat(), side, pilot)
        if any(partner.hidden for partner in inseparable(table, piece)):  # left blank, it would hide with its partner
            record = record | {"hidden": piece.hidden}
        found.append(record)
    return found


def _record(piece: AnyPiece, side: str, pilot: Piece | None) -> Record:
    blank = type(piece)(name=piece.noun)
    profile = stock.profile(piece.profile, type(piece))
    base = profile or blank
    ties = {"profile": base.profile, "side": side, "pilot": pilot.name if pilot else ""}
    record: Record = {"name": piece.name, "kind": piece.kind, **{key: tie for key, tie in ties.items() if tie}}
    # The profile's own values are spelt out too, to be read and changed in a spreadsheet.
    record |= differences(piece, base, blank)
    return record | kit(piece, base) if isinstance(piece, Fighter) and isinstance(base, Fighter) else record
