"""Orders that are made only when they are read. A unit can have hundreds, mostly on pages that nobody opens."""

from collections.abc import Iterable, Iterator
from itertools import tee
from typing import Generic, TypeAlias, TypeVar

from rules.engine.request import Request

T_co = TypeVar("T_co", covariant=True)
R = TypeVar("R", bound=Request)


class Series(Generic[T_co]):
    """Orders that are so alike that a panel lists them on one page. Each is made once, when it is first read."""

    def __init__(self, orders: Iterable[T_co]) -> None:
        self._unread = orders

    def __iter__(self) -> Iterator[T_co]:
        self._unread, reading = tee(self._unread)
        return reading


Listing: TypeAlias = Iterator[R | Series[R]]


def one_by_one(listing: Iterable[R | Series[R]]) -> Iterator[R]:
    for listed in listing:
        yield from listed if isinstance(listed, Series) else [listed]
