"""The grid: flat-topped hexes, with columns B, D, F and so on half a hex lower."""

import re
from collections.abc import Iterator
from enum import StrEnum
from functools import cache, cached_property, lru_cache
from string import ascii_uppercase
from typing import NamedTuple, TypeAlias

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

MAX_SIZE = 100  # columns, and rows


class Facing(StrEnum):
    """One of a hex's six sides, clockwise from north."""

    N = "N"
    NE = "NE"
    SE = "SE"
    S = "S"
    SW = "SW"
    NW = "NW"

    @cached_property
    def number(self) -> int:
        """0 for north to 5 for north-west."""
        return FACINGS.index(self)

    def turned(self, sides: int) -> "Facing":
        """The facing so many sides clockwise, or anticlockwise if negative."""
        return FACINGS[(self.number + sides) % 6]

    def turns_to(self, other: "Facing") -> int:
        """How many sides apart the two are, the short way round: 0 to 3."""
        sides = (other.number - self.number) % 6
        return min(sides, 6 - sides)


FACINGS = tuple(Facing)


class Hex(NamedTuple):
    """A place on the grid, counted from 0: A1 is Hex(0, 0). As a model's field it is stored by name."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    @lru_cache(maxsize=2048)  # a worker reads a map's roads for each tap
    def named(cls, name: str) -> "Hex":
        """The hex with exactly this name. `parse_hex` is for what people type."""
        if not (match := re.fullmatch(r"([A-Z]?)([A-Z])([0-9]{1,3})", name)):
            raise ValueError("a hex, such as K7")
        first, last, row = match.groups()
        before = 26 * (ascii_uppercase.index(first) + 1) if first else 0
        return cls(before + ascii_uppercase.index(last), int(row) - 1)

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, cls) and min(value) >= 0 else cls.named(str(value)),
            serialization=core_schema.to_string_ser_schema(when_used="always"),
        )

    @property
    def half_row(self) -> int:
        """How far south its centre is, in half hexes."""
        return 2 * self.row + self.column % 2

    def neighbours(self) -> tuple["Hex", ...]:
        """All six, clockwise from north, whether or not a map has them."""
        return _neighbours(self)

    def neighbour(self, facing: Facing) -> "Hex":
        return self.neighbours()[facing.number]

    def distance(self, other: "Hex") -> int:
        (column, row), (to_column, to_row) = self, other
        # `half_row`, written out: nothing is called more often than this.
        across, down = abs(to_column - column), abs(2 * (to_row - row) + to_column % 2 - column % 2)
        return across if across > down else (across + down) // 2

    def within(self, radius: int) -> Iterator["Hex"]:
        """This hex and all that are at most `radius` from it, whether or not a map has them."""
        for across in range(-radius, radius + 1):
            span = 2 * radius - abs(across)
            for half_row in range(self.half_row - span, self.half_row + span + 1, 2):
                yield Hex(self.column + across, half_row // 2)


@lru_cache(maxsize=2048)
def _neighbours(place: Hex) -> tuple[Hex, ...]:
    column, row = place
    upper = row - 1 + column % 2
    return (
        Hex(column, row - 1),
        Hex(column + 1, upper),
        Hex(column + 1, upper + 1),
        Hex(column, row + 1),
        Hex(column - 1, upper + 1),
        Hex(column - 1, upper),
    )


Hexside: TypeAlias = tuple[Hex, Hex]


def hexside(a: Hex, b: Hex) -> Hexside:
    """The border between two neighbours, the same whichever comes first."""
    return (a, b) if a < b else (b, a)


@cache
def column_name(column: int) -> str:
    """A to Z, then AA."""
    first, last = divmod(column, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]
