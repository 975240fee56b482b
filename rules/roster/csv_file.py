"""A force as a spreadsheet saves it: a row of headings, then a row for each piece."""

import csv
import io
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.core.text import clean, fold
from rules.engine.fields import shown
from rules.roster.rows import BadRoster, Place, Record, RosterRow, Value, brief

HEADER_WITHIN = 20  # rows
_DELIMITERS = ",;\t"
_LEADING = (
    "name",
    "kind",
    "profile",
    "side",
    "group",
    "count",
    "hex",
    "facing",
    "hidden",
    "pilot",
    "skills",
    "weapons",
)

# A spreadsheet would run these as formulas, and shows them as text after an apostrophe.
_FORMULA = re.compile(r"(?!-[0-9]+$)'*[=+\-@＝＋－＠]")


def read(text: str) -> Iterator[RosterRow]:
    delimiter, start, headings = _header(text)
    for number, row in islice(_rows(text, delimiter), start, None):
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


def write(records: Sequence[Record]) -> str:
    used = {column: None for record in records for column in record}
    columns = list({column: None for column in _LEADING if column in used} | used)
    file = io.StringIO()
    file.write("\ufeff")  # without the mark, Excel takes the file for ANSI
    writer = csv.DictWriter(file, columns)
    writer.writeheader()
    writer.writerows({column: _guarded(value) for column, value in record.items()} for record in records)
    return file.getvalue()


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet numbers them."""
    number = 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, row in enumerate(reader, start=1):
            yield number, row
    except csv.Error as error:
        raise BadRoster(f"Row {number + 1}", f"It isn't valid CSV ({error}). Check its quotes.") from None


def _header(text: str) -> tuple[str, int, list[str]]:
    """The first row that has a name or profile column. It shows which delimiter the file uses."""
    found = []
    for delimiter in _DELIMITERS:
        with suppress(BadRoster):  # quotes make no sense with the wrong delimiter
            for number, row in islice(_rows(text, delimiter), HEADER_WITHIN):
                headings = [cell and fold(clean(cell)) for cell in row]
                if {"name", "profile"} & set(headings):
                    found.append((delimiter, number, headings))
                    break
    if not found:
        raise BadRoster("The file", "I expected a row of headings, such as name and profile, near its top.")
    return min(found, key=lambda header: (header[1], -len(header[2])))


def _guarded(value: Value) -> str:
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list) else shown(value)
    return f"'{text}" if _FORMULA.match(text) else text


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell
