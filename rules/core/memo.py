"""Remembering what a pure function said of immutable values."""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

MOST = 1000  # results, of all functions together: a few taps' worth, as each keeps its table alive

_kept: dict[tuple[object, ...], tuple[Any, object]] = {}


def memoised(function: Callable[P, R]) -> Callable[P, R]:
    """Like `cache`, but by the arguments' identity, as tables and pieces can't be hashed.

    One tap asks the same questions of one table hundreds of times. Results are shared, so they must be immutable.
    """

    @wraps(function)
    def remembering(*arguments: P.args, **named: P.kwargs) -> R:
        if named:
            return function(*arguments, **named)
        key = (function, *map(id, arguments))
        if (found := _kept.get(key)) is None:
            if len(_kept) >= MOST:
                _kept.clear()
            found = _kept[key] = function(*arguments, **named), arguments  # or their ids could be used again
        result: R = found[0]
        return result

    return remembering
