"""Builds pieces from a roster's rows."""

import difflib
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from rules.actions.adding import Copies
from rules.core.model import FrozenModel
from rules.core.piece import MAX_NOTES, NewPiece, Piece
from rules.core.refusals import Refusal, expectation
from rules.core.text import MAX_TEXT, Name, fold, fold_name, near_misses
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.models.house_rules import HouseRules
from rules.engine.pieces.fields import cells
from rules.map.layout import Position
from rules.map.names import parse_facing, parse_hex
from rules.roster.columns import BadValue, blaming, columns, differences, filled, in_our_words, skipping_faults
from rules.roster.identifying import blanks, identify
from rules.roster.rows import COMMON, MAX_COLUMNS, BadRoster, Fault, Place, RosterRow, brief, collecting

_COPIES, _NAME = TypeAdapter(Copies), TypeAdapter(Name)
_PASSING = "It lasts only for a combat, so a roster can't set it. Leave it blank."
T = TypeVar("T")


class RosterPiece(FrozenModel):
    """A piece from a file, ready to join a table."""

    place: Place
    piece: NewPiece
    side: str = ""  # as people call it
    count: Copies = 1
    numbered: bool = False  # takes the first free number after its name
    pilot: str | None = None  # another recruit's name
    aboard: str | None = None  # the name of the recruit that it starts in
    position: Position | None = None  # with no facing, one that needs a facing faces the middle
    remarks: tuple[str, ...] = ()
    unused: tuple[str, ...] = ()  # the columns that meant nothing


class BadPieces(BadRoster):
    """Some rows have faults. The `sound` pieces can still be checked for more."""

    sound: tuple[RosterPiece, ...] = ()


def apart_from(faults: Sequence[Fault], recruits: Iterable[RosterPiece]) -> tuple[RosterPiece, ...]:
    """Those that have none of the faults, and whose pilot or vehicle has none."""
    faulty = {fault.place for fault in faults}
    kept = [recruit for recruit in recruits if recruit.place.row not in faulty]
    for tie in ("pilot", "aboard"):
        names = {None, *(recruit.piece.name for recruit in kept)}
        kept = [recruit for recruit in kept if getattr(recruit, tie) in names]
    return tuple(kept)


def build_pieces(rules: HouseRules, entries: Sequence[RosterRow], *, strict: bool = True) -> tuple[RosterPiece, ...]:
    """The pieces, or a refusal with every fault. Unless `strict`, a column that is like none of ours is left out."""
    faults: list[Fault] = []
    recruits: dict[int, RosterPiece] = {}
    for index, entry in enumerate(entries):
        with collecting(faults):
            recruits[index] = _built(rules, entry, strict=strict)
    faulty = {fold(entry.values.get("name", "")) for index, entry in enumerate(entries) if index not in recruits}
    single: dict[str, int] = {}
    for index, recruit in recruits.items():
        if not (recruit.numbered or single.setdefault(fold_name(recruit.piece.name), index) == index or strict):
            faults += recruit.place.fault("name", f"The name {recruit.piece.name} is taken. Choose another.").faults
    mounted: set[int] = set()
    for index, vehicle in recruits.items():
        if vehicle.pilot and fold_name(vehicle.pilot) not in faulty:
            seat = single.get(fold_name(vehicle.pilot))
            if not strict and seat is None and not near_misses(fold_name(vehicle.pilot), single):
                recruits[index] = _with_pilot_in_notes(vehicle)
                continue
            with collecting(faults), vehicle.place.blaming("pilot"):
                _mount(recruits, index, seat, mounted, entries)
    riders: dict[int | None, list[Piece]] = defaultdict(list)
    for index, rider in recruits.items():
        if rider.aboard and fold_name(rider.aboard) not in faulty:
            seat = single.get(fold_name(rider.aboard))
            riders[seat] += [rider.piece] * rider.count
            with collecting(faults), rider.place.blaming("aboard"):
                recruits[index] = _boarded(rider, None if seat is None else recruits[seat], riders[seat])
    if faults:
        bad = BadPieces(*faults)
        bad.sound = apart_from(faults, recruits.values())
        raise bad
    return tuple(recruits.values())


def _boarded(rider: RosterPiece, vehicle: RosterPiece | None, riders: Sequence[Piece]) -> RosterPiece:
    """It takes its vehicle's side and place, and hides with it. `riders` are all who have boarded that so far."""
    if vehicle is None:
        raise Refusal(
            f"It must name one vehicle in this file that has a name of its own, not {brief(rider.aboard or '')}."
        )
    name = vehicle.piece.name
    if objection := vehicle.piece.objection_to_carrying(riders):
        raise Refusal(f"{name} {objection}. Name another vehicle.")
    if rider.side and fold_name(rider.side) != fold_name(vehicle.side):
        raise Refusal(f"{rider.piece.name} must be on {name}'s side. Leave its side blank.")
    if rider.position and rider.position.hex != (vehicle.position and vehicle.position.hex):
        raise Refusal(f"{rider.piece.name} goes where {name} does. Leave its hex blank.")
    piece = rider.piece.but(hidden=rider.piece.hidden or vehicle.piece.hidden)
    return rider.but(piece=piece, side=vehicle.side, aboard=name, position=None)


def _with_pilot_in_notes(vehicle: RosterPiece) -> RosterPiece:
    notes = f"{vehicle.piece.notes}\nPilot: {vehicle.pilot}".strip()[:MAX_NOTES]
    remark = f"{vehicle.pilot} has no row in the file, so is only named in its notes."
    return vehicle.but(piece=vehicle.piece.but(notes=notes), pilot=None, remarks=(*vehicle.remarks, remark))


def _mount(
    recruits: dict[int, RosterPiece], index: int, seat: int | None, mounted: set[int], entries: Sequence[RosterRow]
) -> None:
    """Pair the vehicle at `index` with the pilot at `seat`."""
    vehicle = recruits[index]
    if seat is None or not isinstance(recruits[seat].piece, vehicle.piece.piloted_by or ()):
        raise Refusal(f"It must name a character in this file, not {brief(vehicle.pilot or '')}.")
    if seat in mounted or vehicle.count > 1:
        raise Refusal(f"{vehicle.pilot} can pilot only one vehicle.")
    recruits[index], recruits[seat] = _paired(vehicle, recruits[seat])
    for one, other in ((index, seat), (seat, index)):
        if recruits[other].piece.hidden and "hidden" not in entries[one].values:
            recruits[one] = recruits[one].but(piece=recruits[one].piece.but(hidden=True))
    mounted.add(seat)


def _paired(vehicle: RosterPiece, pilot: RosterPiece) -> tuple[RosterPiece, RosterPiece]:
    if vehicle.side and pilot.side and fold_name(vehicle.side) != fold_name(pilot.side):
        raise Refusal(f"{pilot.piece.name} must be on the vehicle's side, {vehicle.side}.")
    if vehicle.position and pilot.position and vehicle.position.hex != pilot.position.hex:
        raise Refusal(f"{pilot.piece.name} must be in the vehicle's hex, {vehicle.position.hex}.")
    side, position = vehicle.side or pilot.side, vehicle.position or pilot.position
    return vehicle.but(side=side, pilot=pilot.piece.name, position=position), pilot.but(side=side, position=None)


def _built(rules: HouseRules, entry: RosterRow, *, strict: bool) -> RosterPiece:
    faults: list[BadValue] = []
    headings: dict[str, str] = {}
    values = dict(entry.values)
    notes = values.pop("notes", "")
    try:
        base = identify(rules, values, strict=strict)
    except BadValue as bad:
        faults.append(bad)
        skipping_faults(partial(_ties, kind=Piece), values, faults)
    else:
        ties = skipping_faults(partial(_ties, kind=type(base.piece)), values, faults)
        values, headings = in_our_words(base.piece, values)
        piece, remarks = skipping_faults(
            partial(ruleset_of(base.piece).read_equipment, rules, base.piece), values, faults
        )
        unused = () if strict else _foreign_columns(piece, values)
        values = {column: text for column, text in values.items() if column not in unused}
        piece = skipping_faults(partial(filled, piece, noun=piece.noun), values, faults)
        # Or a file could bring its own command points.
        faults += [BadValue(column, _PASSING) for column in differences(piece, piece.as_listed())]
    if faults or entry.faults:
        placed = (entry.place.fault(headings.get(bad.column, bad.column), str(bad)).faults[0] for bad in faults)
        raise BadRoster(*entry.faults, *placed)
    cut = [f"The notes are cut to {MAX_NOTES:,} characters."] if notes[MAX_NOTES:] else []
    return RosterPiece(
        place=entry.place,
        piece=piece.but(notes=notes[:MAX_NOTES].rstrip()) if notes else piece,
        numbered=base.numbered or ties.copies > 1,
        remarks=(*base.remarks, *remarks, *entry.remarks, *cut),
        unused=unused,
        side=ties.side,
        pilot=ties.pilot,
        aboard=ties.aboard,
        count=ties.copies,
        position=ties.position,
    )


class _Ties(NamedTuple):
    """The columns of a row that place its piece on the table, and aren't on its card."""

    side: str
    pilot: str | None
    aboard: str | None
    copies: int
    position: Position | None


def _ties(values: dict[str, str], *, kind: type[Piece]) -> _Ties:
    side, count = _taken(values, "side", _NAME), _taken(values, "count", _COPIES)
    pilot = _taken(values, "pilot", _NAME) if kind.piloted_by else None
    aboard = _taken(values, "aboard", _NAME) if "aboard" in kind.model_fields else None
    return _Ties(side or "", pilot, aboard, count or 1, _position(values))


def _foreign_columns(piece: Piece, values: Mapping[str, str]) -> tuple[str, ...]:
    """Those that no kind of piece has, and that are no near miss of one."""
    strange = [column for column in values if not _is_like_ours(column[:MAX_TEXT])]
    own = tuple(map(fold_name, cells(piece))) if strange else ()
    return tuple(column for column in strange if column not in own and not _is_slip(column[:MAX_TEXT], own))


@lru_cache(maxsize=MAX_COLUMNS)
def _is_like_ours(column: str) -> bool:
    ours = (*COMMON, *(name for blank in blanks() for name in columns(blank)))
    return column in ours or _is_slip(column, ours)


@lru_cache(maxsize=4 * MAX_COLUMNS)  # a file's rows have the same columns, and few profiles
def _is_slip(column: str, names: tuple[str, ...]) -> bool:
    """Whether it is within about a letter of one of the names. Any further off is a word for something else."""
    return bool(difflib.get_close_matches(column, names, cutoff=0.88))


def _position(values: dict[str, str]) -> Position | None:
    where, facing = (values.pop(column, "")[:MAX_TEXT] for column in ("hex", "facing"))
    with blaming("facing"):
        if facing and not where:
            raise Refusal("It needs a hex. Give one, or leave both blank.")
        faced = parse_facing(facing) if facing else None
    with blaming("hex"):
        return Position(hex=parse_hex(where), facing=faced) if where else None


def _taken(values: dict[str, str], column: str, kind: TypeAdapter[T]) -> T | None:
    if (text := values.pop(column, None)) is None:
        return None
    try:
        return kind.validate_python(text)
    except ValidationError as error:
        raise BadValue(column, f"It must be {expectation(error)}, not {brief(text)}.") from None
