"""How many of a roll's equally likely throws give each total."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

MAX_BANDS = 14
_RARE = 200  # in a long list, totals at either end that come up once in this many throws share a band
_WIDTHS = [digit * 10**power for power in range(6) for digit in (1, 2, 5)]


class Band(NamedTuple):
    """The chance of a total from `low` to `high`."""

    low: int
    high: int
    chance: Fraction


class Tally:
    """How many throws give each total."""

    def __init__(self, ways: Mapping[int, int]) -> None:
        self.totals = sorted(ways)
        self.ways = [ways[total] for total in self.totals]
        self._below = list(accumulate(self.ways, initial=0))
        self.throws = self._below[-1]

    @property
    def average(self) -> Fraction:
        return Fraction(sum(map(mul, self.totals, self.ways)), self.throws)

    def at_least(self, total: int) -> Fraction:
        return Fraction(self._reaching(total), self.throws)

    def beats(self, other: "Tally") -> Fraction:
        return self._against(other, (self._reaching(total + 1) for total in other.totals))

    def ties(self, other: "Tally") -> Fraction:
        return self._against(other, (self._reaching(total) - self._reaching(total + 1) for total in other.totals))

    def minus(self, other: "Tally") -> "Tally":
        """Every margin. This pairs each total with each, so it is for short tallies."""
        margins: dict[int, int] = defaultdict(int)
        opposing = list(zip(other.totals, other.ways, strict=True))
        for own, ways in zip(self.totals, self.ways, strict=True):
            for theirs, their_ways in opposing:
                margins[own - theirs] += ways * their_ways
        return Tally(margins)

    def bands(self, edge: int) -> list[Band]:
        """All the totals in few enough rows to read. Unless it is far out, `edge` begins a row."""
        count = len(self.totals)
        starts = range(1, count)
        if count > MAX_BANDS:
            rare = self.throws // _RARE
            first, last = (bisect_left(self._below, ways) for ways in (rare + 1, self.throws - rare))
            place = bisect_left(self.totals, edge)
            evenly = (range(first + (place - first) % width, last, width) for width in _WIDTHS)
            starts = next(starts for starts in evenly if len(starts) < MAX_BANDS)
        return [
            Band(self.totals[start], self.totals[end - 1], Fraction(self._below[end] - self._below[start], self.throws))
            for start, end in pairwise([0, *starts, count])
        ]

    def _against(self, other: "Tally", ways_for_each_total: Iterable[int]) -> Fraction:
        return Fraction(sum(map(mul, other.ways, ways_for_each_total)), self.throws * other.throws)

    def _reaching(self, total: int) -> int:
        return self.throws - self._below[bisect_left(self.totals, total)]
