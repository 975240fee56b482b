"""Confidence intervals for a share of wins, and for the difference between paired games."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean, pstdev


def _z(tests: int = 1) -> float:
    return NormalDist().inv_cdf(1 - 0.025 / tests)


def share_interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    z = _z()
    middle, half = wins + z**2 / 2, z * sqrt(wins * (games - wins) / games + z**2 / 4)
    return max(0, (middle - half) / (games + z**2)), min(1, (middle + half) / (games + z**2))


def paired_interval(differences: Sequence[float], span: float, tests: int = 1) -> tuple[float, float]:
    """The 95% interval for the mean of differences that lie within `span` either way.

    One extreme pair is added in each direction, so that a few games that agree don't pass for certainty. For wins this
    is Bonett and Price's interval. With more `tests` it is widened so that all hold together, by Bonferroni's method.
    """
    padded = [*differences, span, -span]
    middle, half = fmean(padded), _z(tests) * pstdev(padded) / sqrt(len(padded))
    return max(-span, middle - half), min(span, middle + half)
