"""Makes roster rows from a table's pieces."""

from rules.core.piece import Piece, side_player
from rules.engine.interfaces.ruleset import partners, ruleset_of
from rules.engine.models.house_rules import HouseRules
from rules.engine.pieces import stock
from rules.engine.view import TableView
from rules.roster.columns import differences
from rules.roster.rows import Record


def records(view: TableView) -> list[Record]:
    """The pieces whose whole cards the viewer may read, as they will stand after the combat."""
    found = []
    for piece in filter(view.controls, view.pieces.values()):
        side = "" if side_player(piece.side) == view.viewer else view.side_name(piece.side)
        pair = partners(view, piece)
        pilot = next((other for other in pair if piece.piloted_by and isinstance(other, piece.piloted_by)), None)
        record = _record(view.rules, piece.as_listed(), side, pilot)
        if carrier := view.pieces.get(getattr(piece, "aboard", "")):
            found.append(record | ({"aboard": carrier.name} if view.controls(carrier) else {}))
            continue
        if any(partner.hidden for partner in pair):  # left blank, it would hide with its partner
            record = record | {"hidden": piece.hidden}
        if (at := view.position(piece)) and pair[-1].id == piece.id:  # a pilot goes where the vehicle does
            record = record | at.model_dump(mode="json", exclude_none=True)
        found.append(record)
    return found


def _record(rules: HouseRules, piece: Piece, side: str, pilot: Piece | None) -> Record:
    blank = piece.checked(name=piece.noun)
    profile = stock.profile(rules, piece.profile, type(piece))
    base = profile or blank
    ties = {"profile": base.profile, "side": side, "pilot": pilot.name if pilot else ""}
    record: Record = {"name": piece.name, "kind": piece.kind, **{key: tie for key, tie in ties.items() if tie}}
    # The profile's own values are spelt out too, to be read and changed in a spreadsheet.
    record |= differences(piece, base, blank)
    return record | ruleset_of(piece).write_equipment(rules, piece, base)
