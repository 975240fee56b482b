"""One piece as a file has it, whichever the format: a place, and text under named columns."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Self, TypeAlias

import data
from rules.core.refusals import Question, Refusal
from rules.core.text import clean, clean_lines, fold, listed
from rules.engine.models.state import MAX_PIECES
from rules.engine.pieces import synonyms

Value: TypeAlias = str | int | bool | list[dict[str, object]]
Record: TypeAlias = dict[str, Value]  # what is written, by column

MAX_COLUMNS = 1000
MOST_FAULTS = 100  # that are looked for
BLANKS = {"-", "--", "–", "—", "n/a"}
IDENTIFYING: tuple[str, ...] = tuple(data.load("synonyms")["identifying"])
# The columns that mean the same for any kind of piece.
COMMON = (
    "name",
    "kind",
    "profile",
    "side",
    "count",
    "group",
    "pilot",
    "aboard",
    "hex",
    "facing",
    "notes",
    "skills",
    "weapons",
)
_LISTS = ("skills", "weapons", "support")
_NUMBERED = re.compile(r" ?#?[0-9]{1,2}$")
_QUOTED = 40
_ROOM = 1800  # characters of faults in one refusal


class Fault(NamedTuple):
    """Something wrong in a roster file."""

    place: str
    problem: str
    column: str = ""  # as in "column “agi”"


class BadRoster(Refusal):
    """The faults in a roster file, with where they are."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = faults
        self.fault = "\n".join(_lines(faults))
        super().__init__("Nothing was imported." + ("\n" if "\n" in self.fault else " ") + self.fault)

    def __reduce__(self) -> tuple[type[Self], tuple[Fault, ...]]:
        """So that it can be raised in a worker process."""
        return type(self), self.faults

    @classmethod
    def at(cls, place: str, problem: str) -> Self:
        return cls(Fault(place, problem))


def _lines(faults: Sequence[Fault]) -> Iterator[str]:
    """A line for each fault, while there is room. Rows that have the same one share it."""
    places: dict[tuple[str, str], list[str]] = {}
    for fault in faults:
        for problem in fault.problem.splitlines():
            places.setdefault((fault.column, problem), []).append(fault.place)
    room = _ROOM
    for (column, problem), rows in places.items():
        line = f"{listed(dict.fromkeys(rows), most=4)}{column and ', '}{column}: {problem}"
        if (room := room - len(line) - 1) < 0:
            break
        yield line
    if room < 0 or len(faults) > MOST_FAULTS:
        yield "There is no room for the rest. Mend these, and send it again."


@contextmanager
def collecting(faults: list[Fault]) -> Iterator[None]:
    """Add any faults from inside to the list and carry on, until there are too many."""
    try:
        yield
    except BadRoster as bad:
        faults += bad.faults
        if len(faults) > MOST_FAULTS:
            raise BadRoster(*faults) from None


def brief(text: str) -> str:
    """Text from a file, short and safe enough to quote back."""
    text = clean(text)
    return f"“{text[:_QUOTED]}…”" if len(text) > _QUOTED else f"“{text}”"


@dataclass(frozen=True)
class Place:
    """Where a piece is in its file, for naming a fault."""

    row: str  # "Row 3" or "Piece 2"
    noun: str  # what the format calls a column

    def fault(self, column: str, problem: str) -> BadRoster:
        return BadRoster(Fault(self.row, problem, f"{self.noun} {brief(column)}"))

    @contextmanager
    def blaming(self, column: str) -> Iterator[None]:
        """Give any refusal from inside its place in the file."""
        try:
            yield
        except Question:
            raise
        except Refusal as refusal:
            raise self.fault(column, str(refusal)) from None


@dataclass(frozen=True)
class RosterRow:
    """One piece's values, as text."""

    place: Place
    values: dict[str, str]  # by folded column; none is blank
    remarks: tuple[str, ...] = ()
    faults: tuple[Fault, ...] = ()  # in how it is laid out

    @classmethod
    def of(cls, place: Place, cells: Iterable[tuple[str, str]]) -> Self:
        given: dict[str, str] = {}
        faults: list[Fault] = []
        for heading, cell in cells:
            if text := clean_lines(cell):
                if (column := fold(clean(heading))) in given:
                    faults += place.fault(column, "It is there twice. Keep one.").faults
                if len(given) + len(faults) == MAX_COLUMNS:
                    raise BadRoster.at(place.row, f"It must have {MAX_COLUMNS:,} values at most.")
                given.setdefault(column, text)
        return cls(place, _gathered(given), faults=tuple(faults))


def _gathered(given: dict[str, str]) -> dict[str, str]:
    """With our names for the common columns. A list's lines, and columns such as Weapon 1 and 2, become one list."""
    values: dict[str, str] = {}
    for heading, text in given.items():
        if (column := synonyms.meant(_NUMBERED.sub("", heading), _LISTS)) and not text.startswith("["):
            items = [item for item in f"{values.get(column, '')}\n{text}".split("\n") if item]
            values[column] = ", ".join(item for item in items if item.lower() not in BLANKS) or "-"
            continue
        column = synonyms.meant(heading, COMMON) or heading
        column = heading if column in given or column in values else column
        if column in ("notes", "group") or column not in (*COMMON, *IDENTIFYING) or text.lower() not in BLANKS:
            values[column] = text if column == "notes" else clean(text)
    return values


def within_limit(entries: Iterable[RosterRow]) -> list[RosterRow]:
    found = list(islice(entries, MAX_PIECES + 1))
    if len(found) > MAX_PIECES:
        raise BadRoster.at(found[-1].place.row, f"A table holds {MAX_PIECES} pieces at most.")
    if not found:
        raise BadRoster.at("The file", "It lists no pieces. /roster template has an example.")
    return found
