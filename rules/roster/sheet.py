"""A force as a spreadsheet holds it: a row of headings, then a row for each piece."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from rules.core.text import MAX_TEXT, clean, fold
from rules.engine.pieces import synonyms
from rules.roster.columns import field_names
from rules.roster.identifying import blanks
from rules.roster.rows import IDENTIFYING, MAX_COLUMNS, Fault, Place, RosterRow, brief

HEADER_WITHIN = 20  # rows
# A spreadsheet would run these as formulas, and shows them as text after an apostrophe.
FORMULA = re.compile(r"(?!-[0-9]+$)'*[=+\-@＝＋－＠]")
_NAMING = ("name", "profile", *IDENTIFYING)
_TOTAL = re.compile(r"(?:sub|grand)?[ -]?totals?\b.{0,20}", re.IGNORECASE)


def header_index(rows: Sequence[Sequence[str]]) -> int | None:
    """Which of a sheet's top rows has the headings: the first with name or profile, or the fullest with a synonym."""
    folded = [[fold(clean(cell)) for cell in row if 0 < len(cell) < MAX_TEXT][:MAX_COLUMNS] for row in rows]
    exact = [index for index, row in enumerate(folded) if "name" in row or "profile" in row]
    loose = [index for index, row in enumerate(folded) if any(synonyms.meant(cell, _NAMING) for cell in row)]
    return exact[0] if exact else max(loose, key=lambda index: len(folded[index]), default=None)


def read(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[RosterRow]:
    """The pieces under the headings. Each row comes with the number that a spreadsheet gives it."""
    rows = iter(rows)
    top = list(islice(rows, HEADER_WITHIN))
    start = header_index([row for _, row in top]) or 0
    (_, header), body = top[start], chain(top[start + 1 :], rows)
    down = [row[0] for _, row in top[start:] if row]
    if _known(header) == 1 and _known(down) > 2:
        return _from_columns([header, *(row for _, row in islice(body, MAX_COLUMNS) if row)])
    return _from_rows(header, body)


def _known(cells: Iterable[str]) -> int:
    """How many of the cells could be headings."""
    names = [*_NAMING, *(name for blank in blanks() for name in field_names(blank))]
    return len({synonyms.meant(cell, names) for cell in islice(cells, MAX_COLUMNS)} - {None})


def _from_columns(rows: Sequence[Sequence[str]]) -> Iterator[RosterRow]:
    """A character sheet has its headings down the first column, and a piece in each column that has a name."""
    for index, name in enumerate(rows[0]):
        if index and clean(name):
            cells = ((row[0], _unguarded(row[index])) for row in rows if index < len(row) and row[0])
            yield RosterRow.of(Place(f"Column {index + 1}", "row"), cells)


def _from_rows(header: Sequence[str], rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[RosterRow]:
    headings = [cell and fold(clean(cell)) for cell in header]
    for number, row in rows:
        if not any(row) or row == header:  # printed pages repeat the headings
            continue
        place = Place(f"Row {number}", "column")
        cells = ((heading, _unguarded(cell)) for heading, cell in zip(headings, row, strict=False) if heading)
        entry = RosterRow.of(place, cells)
        if stray := _without_heading(place, headings, row):
            yield replace(entry, faults=(*entry.faults, stray))
        elif entry.values.keys() - {"notes"} and not _is_total(entry):
            yield entry


def _without_heading(place: Place, headings: Sequence[str], row: Sequence[str]) -> Fault | None:
    for index, cell in enumerate(row):
        if cell and clean(cell) and not (index < len(headings) and headings[index]):
            problem = f"{brief(cell)} has no heading. Give it one, or put quotes round a list with commas."
            return Fault(place.row, problem, f"column {index + 1}")
    return None


def _is_total(entry: RosterRow) -> bool:
    """Whether it is a spreadsheet's row of sums: one word such as Total, among numbers."""
    words = [text for text in entry.values.values() if any(map(str.isalpha, text))]
    return len(words) == 1 and bool(_TOTAL.fullmatch(words[0]))


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
