"""The rules' numbers as one value: the stock files of `data/house_rules/`, with what a table has changed."""

from functools import lru_cache
from typing import Any, ClassVar, TypeAlias, TypeVar

import data
from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.piece import NewPiece

Value: TypeAlias = bool | int | float | str


class Section(FrozenModel):
    """A top table of the rules file. Its fields give each key's type and range, and its stock file each value."""

    title: ClassVar[str]  # of the table, and of the stock file

    __eq__ = object.__eq__

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        """Tables with the same rules share one value, so a cache can use it as a key without reading every number."""
        cls.__hash__ = object.__hash__  # type: ignore[method-assign]  # pydantic would replace an inherited one

    @classmethod
    def stock_values(cls) -> dict[str, Any]:
        values: dict[str, Any] = data.load(f"house_rules/{cls.title}")[cls.title]
        return values

    @classmethod
    def stock_text(cls) -> str:
        return (data.FOLDER / "house_rules" / f"{cls.title}.toml").read_text(encoding="utf-8")


S = TypeVar("S", bound=Section)


class Profile(FrozenModel):
    """A stock piece of a club's own."""

    columns: dict[str, str]  # as a roster's row has them. The piece is built from these whenever a rule changes.
    piece: NewPiece


class HouseRules(FrozenModel):
    """How a table's rules differ from stock. Only that is stored, so the rest follows later releases."""

    name: str = ""
    notes: str = ""
    settings: dict[str, str] = {}  # by the fields of `Settings`: what the table starts with, in any game
    changes: dict[str, Value] = {}  # by dotted key
    profiles: tuple[Profile, ...] = ()

    @memoised
    def section(self, kind: type[S]) -> S:
        """That part of the rules, as this table plays it."""
        own = tuple(change for change in self.changes.items() if change[0].startswith(f"{kind.title}."))
        section = _changed(kind, own)
        assert isinstance(section, kind)
        return section


STOCK_RULES = HouseRules()


@lru_cache(maxsize=64)  # tables with the same rules share one value, and all that is worked out from it
def _changed(kind: type[Section], changes: tuple[tuple[str, Value], ...]) -> Section:
    values = dict(kind.stock_values())
    for key, value in changes:
        _, *path, last = key.split(".")
        group = values
        for part in path:
            group[part] = dict(group[part])  # the stock values are shared
            group = group[part]
        group[last] = value
    return kind.model_validate(values)
