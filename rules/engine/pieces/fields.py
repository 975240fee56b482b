"""A piece as a flat list of named values, for people to type: "agi", "Dodge", "LAC ammo"."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, get_args, get_origin

from pydantic import ValidationError

from rules.core.model import FrozenModel
from rules.core.piece import Piece
from rules.core.refusals import Refusal, expectation
from rules.core.text import MAX_TEXT, fold_name, list_items, listed, suggestion
from rules.engine.models.state import P
from rules.engine.pieces import synonyms

Path: TypeAlias = tuple[str | int, ...]

_WHOLE = re.compile("[0-9]{1,9}")
_WITH_UNIT = re.compile(r"[x×]? ?([-+]?[0-9]{1,9}) ?(?:km|m|mp|hex|hexes)?", re.IGNORECASE)
_TICKS = {"x", "✓", "✔"}
_NOTHING = {"", "none", "unlimited"}


@dataclass(frozen=True)
class Cell:
    """One value of a piece, and where it is among the piece's nested fields."""

    path: Path
    value: object
    annotation: object
    limits: str | None = None  # a neighbour that can't be more than this, and is none if this is

    @property
    def choices(self) -> tuple[object, ...]:
        """The values that it can take, if they are few."""
        return tuple(_literals(self.annotation))

    @property
    def can_be_empty(self) -> bool:
        """Whether it takes "none"."""
        return isinstance(self.value, tuple) or type(None) in get_args(self.annotation) or "none" in self.choices

    def choice(self, typed: str) -> object | None:
        """The one of its choices that the text means."""
        choices = {str(choice): choice for choice in self.choices}
        name = synonyms.meant(typed, choices) or fold_name(typed).removeprefix("d")
        return choices.get(name)

    @property
    def text(self) -> str:
        return shown(self.value)

    def write(self, fields: dict[str, Any], typed: object) -> None:
        """Put what was typed into this cell's place among a model's dumped fields."""
        *outer, last = self.path
        holder: Any = fields
        for key in outer:
            holder = holder[key]
        holder[last] = self._read(typed)
        if self.limits and holder[last] is None and self.value is not None:
            holder[self.limits] = None
        elif self.limits and all(_WHOLE.fullmatch(str(holder[key])) for key in (last, self.limits)):
            holder[self.limits] = min(int(holder[last]), int(holder[self.limits]))

    def _read(self, typed: object) -> object:
        """What a person's text stands for. The model has the last word on whether it fits."""
        if not isinstance(typed, str):
            return typed
        if self.path == ("notes",):
            return "" if fold_name(typed) == "none" else typed
        if isinstance(self.value, tuple):
            return [self._read_one(item) for item in list_items(typed) if fold_name(item) not in _NOTHING]
        if type(None) in get_args(self.annotation) and fold_name(typed) in _NOTHING:
            return None
        return self._read_one(typed.strip())

    def _read_one(self, typed: str) -> object:
        if self.choices and not _is_text(self.annotation):  # one that takes other text too reads it all itself
            return self.choice(typed) or typed
        if isinstance(self.value, bool):
            return fold_name(typed) in _TICKS or typed
        if _is_text(self.annotation):
            return typed
        if fold_name(typed) == "none":
            return 0
        plain = typed.replace("−", "-").replace("–", "-")
        return number[1] if (number := _WITH_UNIT.fullmatch(plain)) else plain


def shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(shown, value)) or "none"
    return "none" if value is None else str(value)


def cells(model: FrozenModel) -> dict[str, Cell]:
    return dict(_cells(model, (), ""))


def find_cell(piece: Piece, typed: str) -> str:
    """The name of the field that is called `typed`, or else of the only one that has all its words."""
    names = list(cells(piece))
    words = set(fold_name(typed).split())
    found = [name for name in names if fold_name(name) == fold_name(typed)][:1]
    found = found or [name for name in names if words and words <= set(fold_name(name).split())]
    if len(found) != 1 and (synonym := synonyms.meant(typed, names)):
        return synonym
    # "flesh" is "wounds flesh", of which "wounds stable flesh" is a part.
    for name in found:
        if all(set(name.split()) <= set(other.split()) for other in found):
            return name
    if found:
        raise Refusal(f"“{typed}” could be {listed(found, 'or', most=6)}. Say which.")
    hint = suggestion(typed, names) or " Pick one from the list as you type."
    raise Refusal(f"{piece.name} has no field called “{typed}”.{hint}")


def edited(piece: P, values: Mapping[str, object]) -> P:
    """The piece with new values for some of its cells, each checked."""
    known = cells(piece) if values else {}
    for name, typed in values.items():
        if name not in known:  # as when /add vehicle names a spacecraft's profile
            raise Refusal(f"A {piece.noun} has no {name}. Leave that out.")
        fields = piece.model_dump(mode="json")
        known[name].write(fields, typed)
        try:
            piece = type(piece).model_validate(fields)
        except ValidationError as error:
            raise Refusal(f"{name} must be {expectation(error)}, not “{shown(typed)[:MAX_TEXT]}”.") from None
        known = cells(piece)
        kept = known[name].value  # one that depends on another is cut down to fit it
        if type(kept) is int and _WHOLE.fullmatch(str(typed)) and kept < int(str(typed)):
            raise Refusal(f"{name} can be {kept} at most, by the rest of the card. Change that first.")
    return piece


def _cells(model: FrozenModel, path: Path, prefix: str) -> Iterator[tuple[str, Cell]]:
    in_list = bool(path) and isinstance(path[-1], int)
    for key, field in type(model).model_fields.items():
        value, name = getattr(model, key), f"{prefix} {key.replace('_', ' ')}".strip()
        if key in model.unlisted or (key == "name" and in_list):
            continue
        if isinstance(value, FrozenModel):
            yield from _cells(value, (*path, key), name)
        elif isinstance(value, tuple) and _holds_models(field.annotation):
            for index, item in enumerate(value):
                yield from _cells(item, (*path, key, index), item.name)
        else:
            # A skill is called by its bare name.
            extra = field.json_schema_extra
            cell = Cell(
                (*path, key), value, field.annotation, str(extra["limits"]) if isinstance(extra, dict) else None
            )
            yield prefix if key == "level" and in_list else name, cell


def _is_text(annotation: object) -> bool:
    return annotation is str or any(map(_is_text, get_args(annotation)))


def _holds_models(annotation: object) -> bool:
    return any(isinstance(item, type) and issubclass(item, FrozenModel) for item in get_args(annotation))


def _literals(annotation: object) -> Iterator[object]:
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    else:
        for part in get_args(annotation):
            yield from _literals(part)
