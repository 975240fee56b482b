"""Reading and writing the values of any model by the names that /edit gives them."""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeVar

from pydantic import ValidationError

from rules.core.model import FrozenModel
from rules.core.piece import MAX_NOTES
from rules.core.refusals import Refusal, expectation
from rules.core.text import MAX_TEXT, fold_name, suggestion
from rules.engine.fields import Cell, cells
from rules.roster.rows import Record, brief

M = TypeVar("M", bound=FrozenModel)


class BadValue(Refusal):
    """A value that won't do for its column."""

    def __init__(self, column: str, problem: str) -> None:
        super().__init__(problem)
        self.column = column


@lru_cache(maxsize=64)  # a file's pieces start from the same few profiles
def columns(model: FrozenModel) -> Mapping[str, Cell]:
    """The model's own values, apart from those of its skills and weapons."""
    return cells(model.but(**{key: () for key, value in model if isinstance(value, tuple) and _of_models(value)}))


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
