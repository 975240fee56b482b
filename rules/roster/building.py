"""Turning a file's entries into pieces that are ready to join a table."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from rules.actions.adding import Copies, NewPiece
from rules.core.model import FrozenModel
from rules.core.piece import MAX_NOTES, Piece
from rules.core.refusals import Refusal, expectation
from rules.core.text import MAX_TEXT, Name, fold_name, near_misses, pick
from rules.engine import stock
from rules.engine.fields import cells
from rules.engine.ruleset import ruleset_of, rulesets
from rules.map.layout import Position
from rules.map.names import parse_facing, parse_hex
from rules.roster.columns import BadValue, columns, differences, filled
from rules.roster.rows import MAX_COLUMNS, Place, RosterRow, brief

_COPIES, _NAME = TypeAdapter(Copies), TypeAdapter(Name)

_BESIDE_THE_CARD = ("kind", "profile", "side", "count", "pilot", "hex", "facing", "skills", "weapons")
T = TypeVar("T")


class RosterPiece(FrozenModel):
    """A piece from a file, ready to join a table."""

    place: Place
    piece: NewPiece
    side: str = ""  # as people call it
    count: Copies = 1
    numbered: bool = False  # takes the first free number after its name
    pilot: str | None = None  # another recruit's name
    position: Position | None = None  # with no facing, one that needs a facing faces the middle
    remarks: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()  # the columns that meant nothing


def build_pieces(entries: Sequence[RosterRow], *, strict: bool = True) -> tuple[RosterPiece, ...]:
    """Unless `strict`, a column that is like none of ours is left out instead of refused."""
    recruits = [_built(entry, strict=strict) for entry in entries]
    single = {fold_name(r.piece.name): index for index, r in enumerate(recruits) if not r.numbered}
    mounted = set()
    for index, vehicle in enumerate(recruits):
        if vehicle.pilot:
            seat = single.get(fold_name(vehicle.pilot))
            with vehicle.place.blaming("pilot"):
                if seat is None or not isinstance(recruits[seat].piece, vehicle.piece.piloted_by or ()):
                    raise Refusal(f"It must name a character in this file, not {brief(vehicle.pilot)}.")
                if seat in mounted or vehicle.count > 1:
                    raise Refusal(f"{vehicle.pilot} can pilot only one vehicle.")
                recruits[index], recruits[seat] = _paired(vehicle, recruits[seat])
            for one, other in ((index, seat), (seat, index)):
                if recruits[other].piece.hidden and "hidden" not in entries[one].values:
                    recruits[one] = recruits[one].but(piece=recruits[one].piece.but(hidden=True))
            mounted.add(seat)
    return tuple(recruits)


def _paired(vehicle: RosterPiece, pilot: RosterPiece) -> tuple[RosterPiece, RosterPiece]:
    if vehicle.side and pilot.side and fold_name(vehicle.side) != fold_name(pilot.side):
        raise Refusal(f"{pilot.piece.name} must be on the vehicle's side, {vehicle.side}.")
    if vehicle.position and pilot.position and vehicle.position.hex != pilot.position.hex:
        raise Refusal(f"{pilot.piece.name} must be in the vehicle's hex, {vehicle.position.hex}.")
    side, position = vehicle.side or pilot.side, vehicle.position or pilot.position
    return vehicle.but(side=side, pilot=pilot.piece.name, position=position), pilot.but(side=side, position=None)


def _built(entry: RosterRow, *, strict: bool) -> RosterPiece:
    place, values = entry.place, dict(entry.values)
    notes = values.pop("notes", "")
    piece, numbered = _base(place, values)
    try:
        piece, remarks = ruleset_of(piece).read_equipment(piece, values)
    except BadValue as bad:
        raise place.fault(bad.column, str(bad)) from None
    side = _taken(place, values, "side", _NAME) or ""
    pilot = _taken(place, values, "pilot", _NAME) if piece.piloted_by else None
    count = _taken(place, values, "count", _COPIES) or 1
    position = _position(place, values)
    unused = () if strict else _foreign_columns(piece, values)
    remarks = [
        *remarks,
        *entry.remarks,
        *([f"The notes are cut to {MAX_NOTES:,} characters."] if notes[MAX_NOTES:] else []),
    ]
    try:
        piece = filled(piece, {column: values[column] for column in values if column not in unused}, piece.noun)
        piece = piece.but(notes=notes[:MAX_NOTES].rstrip()) if notes else piece
    except BadValue as bad:
        raise place.fault(bad.column, str(bad)) from None
    # Or a file could bring its own command points.
    if piece != (rested := piece.as_listed()):
        column = next(iter(differences(piece, rested)))
        raise place.fault(column, "It lasts only for a combat, so a roster can't set it. Leave it blank.")
    numbered = numbered or count > 1
    return RosterPiece(
        place=place,
        piece=piece,
        side=side,
        count=count,
        numbered=numbered,
        pilot=pilot,
        position=position,
        remarks=tuple(remarks),
        unused=unused,
    )


def _foreign_columns(piece: Piece, values: Mapping[str, str]) -> tuple[str, ...]:
    """Those that no kind of piece has, and that are no near miss of one."""
    strange = [column for column in values if not _is_like_ours(column[:MAX_TEXT])]
    own = [fold_name(name) for name in cells(piece)] if strange else []
    return tuple(column for column in strange if column not in own and not near_misses(column[:MAX_TEXT], own))


@lru_cache(maxsize=MAX_COLUMNS)
def _is_like_ours(column: str) -> bool:
    blanks = (kind.checked(name=kind.noun) for ruleset in rulesets() for kind in ruleset.kinds)
    ours = [*_BESIDE_THE_CARD, *(name for blank in blanks for name in columns(blank))]
    return column in ours or bool(near_misses(column, ours))


def _base(place: Place, values: dict[str, str]) -> tuple[Piece, bool]:
    """What the entry starts from, and whether it is numbered, as a piece with only a stock name is."""
    kinds = {kind.kind_name(): kind for ruleset in rulesets() for kind in ruleset.kinds}
    kind, profile = (values.pop(column, "")[:MAX_TEXT] for column in ("kind", "profile"))
    with place.blaming("kind"):
        model = kinds[pick(kind, kinds, "kind of piece")] if kind else Piece
    if profile:
        profiles = stock.profiles(model)
        with place.blaming("profile"):
            return profiles[pick(stock.meant(profile, model), profiles, f"stock {model.noun}")], "name" not in values
    if "name" not in values:
        raise place.fault("name", "It must be filled in, unless the piece has a profile.")
    if kind:
        return model.checked(name=model.noun), False
    if namesake := stock.profile(values.pop("name")[:MAX_TEXT], Piece):
        return namesake, True
    raise place.fault(
        "profile", f"It must be a stock profile such as Soldier, or else give a kind: {', '.join(kinds)}."
    )


def _position(place: Place, values: dict[str, str]) -> Position | None:
    where, facing = (values.pop(column, "")[:MAX_TEXT] for column in ("hex", "facing"))
    with place.blaming("facing"):
        if facing and not where:
            raise Refusal("It needs a hex. Give one, or leave both blank.")
        faced = parse_facing(facing) if facing else None
    with place.blaming("hex"):
        return Position(hex=parse_hex(where), facing=faced) if where else None


def _taken(place: Place, values: dict[str, str], column: str, kind: TypeAdapter[T]) -> T | None:
    """A value that is no part of the piece's card."""
    if (text := values.pop(column, None)) is None:
        return None
    try:
        return kind.validate_python(text)
    except ValidationError as error:
        raise place.fault(column, f"It must be {expectation(error)}, not {brief(text)}.") from None
