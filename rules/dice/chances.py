"""Exact distributions of single rolls, and a way to combine them through the rule that reads them."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod
from typing import Any, TypeVar

T = TypeVar("T", bound=Hashable)


def die(sides: int) -> dict[int, Fraction]:
    return dict.fromkeys(range(1, sides + 1), Fraction(1, sides))


@cache
def silhouette(level: int) -> Mapping[int | None, Fraction]:
    """What a pool shows before modifiers. None is a fumble, and level 0 is unskilled."""
    if level == 0:
        return {None: Fraction(11, 36)} | {low: Fraction(2 * (6 - low) + 1, 36) for low in range(2, 7)}
    ways: dict[int | None, int] = {None: 1}
    ways |= {high: high**level - (high - 1) ** level for high in range(2, 6)}
    ways |= {5 + sixes: comb(level, sixes) * 5 ** (level - sixes) for sixes in range(1, level + 1)}
    return {shown: Fraction(count, 6**level) for shown, count in ways.items()}


def through(rule: Callable[..., T], *rolls: Mapping[Any, Fraction]) -> dict[T, Fraction]:
    """The distribution of `rule(*results)` over independent rolls."""
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for results in product(*(roll.items() for roll in rolls)):
        chances[rule(*(result for result, _ in results))] += prod(chance for _, chance in results)
    return dict(chances)
