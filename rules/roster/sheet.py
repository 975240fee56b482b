"""A force as a spreadsheet holds it: a row of headings, then a row for each piece."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rules.core.text import MAX_TEXT, clean, fold
from rules.roster.rows import BadRoster, Place, RosterRow, brief

HEADER_WITHIN = 20  # rows
# A spreadsheet would run these as formulas, and shows them as text after an apostrophe.
FORMULA = re.compile(r"(?!-[0-9]+$)'*[=+\-@＝＋－＠]")


def is_header(row: Sequence[str]) -> bool:
    return not {"name", "profile"}.isdisjoint(fold(clean(cell)) for cell in row if 0 < len(cell) < MAX_TEXT)


def read(rows: Iterable[tuple[int, Sequence[str]]]) -> Iterator[RosterRow]:
    """The pieces under the first row of headings. Each row comes with the number that a spreadsheet gives it."""
    rows = iter(rows)
    headings = next([cell and fold(clean(cell)) for cell in row] for _, row in rows if is_header(row))
    for number, row in rows:
        if not any(row):
            continue
        place = Place(f"Row {number}", "column")
        for index, cell in enumerate(row):
            if cell and clean(cell) and not (index < len(headings) and headings[index]):
                problem = f"{brief(cell)} has no heading. Give it one, or put quotes round a list with commas."
                raise BadRoster(f"{place.row}, column {index + 1}", problem)
        entry = RosterRow.of(place, zip(headings, map(_unguarded, row), strict=False))
        if entry.values.keys() - {"notes"}:
            yield entry


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell
