"""Reading and writing the values of any model by the names that /edit gives them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from typing import TypeVar

from pydantic import ValidationError

from rules.core.model import FrozenModel
from rules.core.piece import MAX_NOTES
from rules.core.refusals import Refusal, expectation
from rules.core.text import MAX_TEXT, fold_name, suggestion
from rules.engine.pieces import synonyms
from rules.engine.pieces.fields import Cell, cells
from rules.roster.rows import BLANKS, MOST_FAULTS, Record, brief

M = TypeVar("M", bound=FrozenModel)
T = TypeVar("T")

_NAME_WORD, _DIGIT = re.compile(r"[^\W\d_]+"), re.compile(r"[0-9(]")
_NAME_WORDS = 4  # at most, in a column's name
_WRITTEN_WHOLE = ("skills", "weapons", "walk", "ground")


class BadValue(Refusal):
    """A value that won't do for its column."""

    def __init__(self, column: str, problem: str) -> None:
        super().__init__(problem)
        self.column = column


@contextmanager
def blaming(column: str) -> Iterator[None]:
    """Turn any refusal from inside into that column's."""
    try:
        yield
    except Refusal as refusal:
        raise BadValue(column, str(refusal)) from None


def skipping_faults(read: Callable[[dict[str, str]], T], values: dict[str, str], faults: list[BadValue]) -> T:
    """Call `read` again without each column that it refuses, so that `faults` gets them all."""
    while True:
        left = dict(values)  # `read` may take some out
        try:
            result = read(left)
        except BadValue as bad:
            faults.append(bad)
            if values.pop(bad.column, None) is None or len(faults) > MOST_FAULTS:
                values.clear()
        else:
            values.clear()
            values.update(left)
            return result


@lru_cache(maxsize=64)  # a file's pieces start from the same few profiles
def columns(model: FrozenModel) -> Mapping[str, Cell]:
    """The model's own values, apart from those of its skills and weapons."""
    return cells(model.but(**{key: () for key, value in model if isinstance(value, tuple) and _of_models(value)}))


def field_names(model: FrozenModel) -> tuple[str, ...]:
    """Its columns, and the fields that hold several values, such as weapons or walk."""
    return (*columns(model), *(key for key in _WRITTEN_WHOLE if key in type(model).model_fields))


def named_value(text: str, names: Iterable[str]) -> tuple[str, str] | None:
    """The column and value in "walk top 7", "Agility: +2" or "dm=12". The longest name wins."""
    names, ends = tuple(names), [word.end() for word in islice(_NAME_WORD.finditer(text), _NAME_WORDS)]
    for end in reversed(ends):
        if not _DIGIT.search(text, 0, end) and (column := synonyms.meant(text[:end], names)):
            return column, text[end:].lstrip(" :=.")
    return None


def in_our_words(model: FrozenModel, values: Mapping[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The values under our names for their columns, and the heading that each renamed one had.

    A dash is "none" where that is allowed, and otherwise a blank.
    """
    known, names, ours, headings = columns(model), field_names(model), {}, {}
    for heading, text in values.items():
        column = synonyms.meant(heading, names) or heading
        if column in values or column in ours:
            column = heading
        if text.lower() not in BLANKS or column == "group":
            ours[column] = text
        elif column == "weapons" or (column in known and known[column].can_be_empty):
            ours[column] = "none"
        headings[column] = heading
    return ours, headings


def filled(model: M, values: Mapping[str, str], noun: str) -> M:
    """The model with these values, checked all at once."""
    known = dict(columns(model))
    if not values.keys() <= known.keys():
        known = {fold_name(name): cell for name, cell in cells(model).items()} | known
    fields = model.model_dump(mode="json")
    for column, text in values.items():
        if column not in known:
            hint = suggestion(column[:MAX_TEXT], known) or " Leave it blank here, or rename it notes."
            raise BadValue(column, f"A {noun} has no such value.{hint}")
        if len(text) > (most := MAX_NOTES if column == "notes" else MAX_TEXT):
            raise BadValue(column, f"It must be at most {most:,} characters.")
        known[column].write(fields, text)
    try:
        return type(model).model_validate(fields)
    except ValidationError as error:
        where = error.errors()[0]["loc"]
        column = next((c for c in values if where[: len(known[c].path)] == known[c].path), next(iter(values)))
        raise BadValue(column, f"It must be {expectation(error)}, not {brief(values[column])}.") from None


def differences(model: FrozenModel, *bases: FrozenModel) -> Record:
    """The model's values that differ from those of any of the bases."""
    usual = [columns(base) for base in bases]
    return {
        name: cell.value if isinstance(cell.value, int) else cell.text
        for name, cell in columns(model).items()
        if any(cell.value != base[name].value for base in usual)
    }


def _of_models(items: tuple[object, ...]) -> bool:
    return any(isinstance(item, FrozenModel) for item in items)
