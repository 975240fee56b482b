"""The ranges that several keys share."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

Band: TypeAlias = Literal["short", "medium", "long", "extreme"]
Signed: TypeAlias = Annotated[int, Field(ge=-10, le=10)]
Small: TypeAlias = Annotated[int, Field(ge=0, le=10)]
Positive: TypeAlias = Annotated[int, Field(ge=1, le=10)]
Threshold: TypeAlias = Annotated[int, Field(ge=0, le=20)]
Large: TypeAlias = Annotated[int, Field(ge=0, le=999)]
Count: TypeAlias = Annotated[int, Field(ge=1, le=999)]
Percent: TypeAlias = Annotated[int, Field(ge=0, le=100)]


def require_rising(values: Iterable[int], what: str) -> None:
    if any(first > second for first, second in pairwise(values)):
        raise ValueError(f"{what} must each be at least the one before")
