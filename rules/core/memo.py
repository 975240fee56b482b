"""Remembering what a pure function said of immutable values."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")


def memoised(most: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Like `lru_cache`, but by the arguments' identity, as tables and pieces can't be hashed.

    One tap asks the same questions of one table hundreds of times. `most` need only outlast that, and each result
    keeps its arguments alive. Results are shared, so they must be immutable.
    """

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        kept: dict[tuple[int, ...], tuple[R, object]] = {}

        @wraps(function)
        def remembering(*arguments: P.args, **named: P.kwargs) -> R:
            if named:
                return function(*arguments, **named)
            key = tuple(map(id, arguments))
            if (found := kept.get(key)) is None:
                if len(kept) >= most:
                    kept.clear()
                found = kept[key] = function(*arguments, **named), arguments  # or their ids could be used again
            return found[0]

        return remembering

    return decorate
