"""Whether thrown faces look like fair dice, by Pearson's chi-squared test."""

from collections import Counter
from collections.abc import Mapping
from math import erfc, exp, lgamma, log, sqrt

PER_FACE = 5  # throws expected of each face, below which the test isn't sound


def testable(sides: int, faces: Counter[int]) -> bool:
    return sides > 1 and faces.total() >= PER_FACE * sides


def as_uneven(thrown: Mapping[int, Counter[int]]) -> float | None:
    """How often fair dice come out at least this unevenly, or None if there are too few to tell.

    The sizes of die are tested as one: a test for each would give each its own chance of a false alarm.
    """
    tested = {sides: faces for sides, faces in thrown.items() if testable(sides, faces)}
    if not tested:
        return None
    statistic = sum(_statistic(sides, faces) for sides, faces in tested.items())
    return chi_squared_tail(statistic, sum(sides - 1 for sides in tested))


def _statistic(sides: int, faces: Counter[int]) -> float:
    expected = faces.total() / sides
    return sum((faces[face] - expected) ** 2 for face in range(1, sides + 1)) / expected


def chi_squared_tail(statistic: float, freedom: int) -> float:
    """The upper incomplete gamma function, which is a finite sum at whole and half numbers."""
    if statistic == 0:
        return 1
    half = statistic / 2
    powers = (twice / 2 for twice in range(freedom % 2, freedom, 2))
    tail = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1, tail + (erfc(sqrt(half)) if freedom % 2 else 0))
