"""Exact distributions of single rolls, and a way to combine them through the rule that reads them."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, lcm, prod
from typing import Any, TypeVar

from rules.dice.silhouette import UNSKILLED_DICE, total

T = TypeVar("T", bound=Hashable)


def die(sides: int) -> dict[int, Fraction]:
    return dict.fromkeys(range(1, sides + 1), Fraction(1, sides))


@cache
def silhouette(level: int) -> Mapping[int | None, Fraction]:
    """What a pool shows before modifiers. None is a fumble, and level 0 is unskilled."""
    ways = silhouette_ways(level)
    return {shown: Fraction(count, sum(ways.values())) for shown, count in ways.items()}


def totals(level: int, modifier: int) -> dict[int, Fraction]:
    return through(lambda natural: total(natural, modifier), silhouette(level))


def to_reach(threshold: int, level: int, modifier: int) -> Fraction:
    return sum((chance for rolled, chance in totals(level, modifier).items() if rolled >= threshold), Fraction())


def silhouette_ways(level: int, spare: int = 0) -> dict[int | None, int]:
    """How many throws show each result, when `spare` more dice are thrown and as many of the lowest set aside."""
    dice = (level or UNSKILLED_DICE) + spare
    # At most this high: every die is, or for the unskilled, who read their second best, all but one are.
    at_most = [high**dice + (0 if level else dice * (6 - high) * high ** (dice - 1)) for high in range(6)]
    ways: dict[int | None, int] = {None: at_most[1]}
    ways |= {high: at_most[high] - at_most[high - 1] for high in range(2, 6)}
    ways |= {5 + sixes: comb(dice, sixes) * 5 ** (dice - sixes) for sixes in range(1, level)}
    ways[5 + max(level, 1)] = 6**dice - sum(ways.values())
    return ways


def through(rule: Callable[..., T], *rolls: Mapping[Any, Fraction]) -> dict[T, Fraction]:
    """The distribution of `rule(*results)` over independent rolls."""
    # Whole numbers of throws, as adding fractions is slow.
    throws = [lcm(*(chance.denominator for chance in roll.values())) for roll in rolls]
    ways = [[int(chance * every) for chance in roll.values()] for roll, every in zip(rolls, throws, strict=True)]
    counts: Counter[T] = Counter()
    for results, each in zip(product(*rolls), product(*ways), strict=True):
        counts[rule(*results)] += prod(each)
    return {outcome: Fraction(count, prod(throws)) for outcome, count in counts.items()}
