"""One piece as a file has it, whichever the format: a place, and text under named columns."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import Self, TypeAlias

from rules.core.refusals import Question, Refusal
from rules.core.text import clean, fold
from rules.engine.state import MAX_PIECES

Value: TypeAlias = str | int | bool | list[dict[str, object]]
Record: TypeAlias = dict[str, Value]  # what is written, by column

MAX_COLUMNS = 1000
_QUOTED = 40


class BadRoster(Refusal):
    """A fault in a roster file, with where it is."""

    def __init__(self, place: str, problem: str) -> None:
        self.fault = f"{place}: {problem}"
        super().__init__(f"Nothing was imported. {self.fault}")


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
        return BadRoster(f"{self.row}, {self.noun} {brief(column)}", problem)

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

    @classmethod
    def of(cls, place: Place, cells: Iterable[tuple[str, str]]) -> Self:
        values: dict[str, str] = {}
        for heading, cell in cells:
            if text := clean(cell):
                column = fold(clean(heading))
                if column in values:
                    raise place.fault(column, "It is there twice. Keep one.")
                if len(values) == MAX_COLUMNS:
                    raise BadRoster(place.row, f"It must have {MAX_COLUMNS:,} values at most.")
                values[column] = text
        return cls(place, values)


def within_limit(entries: Iterable[RosterRow]) -> list[RosterRow]:
    found = list(islice(entries, MAX_PIECES + 1))
    if len(found) > MAX_PIECES:
        raise BadRoster(found[-1].place.row, f"A table holds {MAX_PIECES} pieces at most.")
    if not found:
        raise BadRoster("The file", "It lists no pieces. /roster template has an example.")
    return found
