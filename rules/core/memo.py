"""A cache that lives on the immutable value that it describes, and goes when that does."""

from collections.abc import Callable
from functools import wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from rules.core.model import FrozenModel

M = TypeVar("M", bound=FrozenModel)
P = ParamSpec("P")
R = TypeVar("R")

MOST = 1000  # results on one value, as a table that doesn't change can be asked about new pieces for ever
_SLOT = vars(FrozenModel)["_memo"]  # the slot itself: pydantic is slow to report an attribute missing
_memo_of = _SLOT.__get__


def memoised(function: Callable[Concatenate[M, P], R]) -> Callable[Concatenate[M, P], R]:
    """Cache a pure function's results on its first argument. They are shared, so they must be immutable.

    The other arguments are told apart by identity, as pieces can't be hashed.
    """

    def of_value(value: M, /) -> Any:
        """For a function that has no other argument, which is three times as quick."""
        try:
            return _memo_of(value)[function][0]
        except (AttributeError, KeyError):
            pass
        return of_arguments(value)  # type: ignore[call-arg]

    def of_arguments(value: M, /, *others: P.args, **named: P.kwargs) -> R:
        if named:
            return function(value, *others, **named)
        try:
            memo = _memo_of(value)
        except AttributeError:
            _SLOT.__set__(value, memo := {})
        # Most calls have one other argument, and a game makes tens of thousands.
        key = (function, id(others[0])) if len(others) == 1 else (function, *map(id, others)) if others else function
        if (found := memo.get(key)) is None:
            if len(memo) >= MOST:
                memo.clear()
            found = memo[key] = function(value, *others, **named), others  # or their ids could be used again
        result: R = found[0]
        return result

    alone = len(signature(function).parameters) == 1
    return wraps(function)(cast(Callable[Concatenate[M, P], R], of_value if alone else of_arguments))
