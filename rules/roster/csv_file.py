"""A force as CSV."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.engine.pieces.fields import shown
from rules.roster import sheet
from rules.roster.rows import BadRoster, Record, RosterRow, Value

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
    "aboard",
    "skills",
    "weapons",
)


def read(text: str) -> Iterator[RosterRow]:
    return sheet.read(_rows(text, _delimiter(text)))


def write(records: Sequence[Record]) -> str:
    used = {column: None for record in records for column in record}
    columns = list({column: None for column in _LEADING if column in used} | used)
    file = io.StringIO()
    file.write("\ufeff")  # without the mark, Excel takes the file for ANSI
    writer = csv.DictWriter(file, columns)
    writer.writeheader()
    writer.writerows({column: guarded(value) for column, value in record.items()} for record in records)
    return file.getvalue()


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet numbers them."""
    number = 0
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for number, row in enumerate(reader, start=1):
            yield number, row
    except csv.Error as error:
        if "field limit" in str(error):
            problem = f"A cell is over {csv.field_size_limit():,} characters long. Shorten it, or close its quote."
            raise BadRoster.at(f"Row {number + 1}", problem) from None
        raise BadRoster.at(f"Row {number + 1}", f"It isn't valid CSV ({error}). Check its quotes.") from None


def _delimiter(text: str) -> str:
    """The one that gives the most headings."""
    found = []
    for delimiter in _DELIMITERS:
        top = []
        with suppress(BadRoster):  # quotes make no sense with the wrong delimiter
            for _, row in islice(_rows(text, delimiter), sheet.HEADER_WITHIN):
                top.append(row)
        if (index := sheet.header_index(top)) is not None:
            found.append((-len(top[index]), index, _DELIMITERS.index(delimiter)))
    if not found:
        raise BadRoster.at("The file", "I expected a row of headings, such as name and profile, near its top.")
    return _DELIMITERS[min(found)[2]]


def guarded(value: Value) -> str:
    """A cell that no spreadsheet will take for a formula."""
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, list) else shown(value)
    return f"'{text}" if sheet.FORMULA.match(text) else text
