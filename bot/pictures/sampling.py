"""Choosing which frames to show."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def thinned(frames: Sequence[T], most: int) -> list[T]:
    """At most that many, evenly spaced. The last is always among them, and the first if there is room."""
    count, end = min(most, len(frames)), len(frames) - 1
    return [frames[end - end * back // max(1, count - 1)] for back in reversed(range(count))]
