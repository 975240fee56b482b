"""The odds of Stargrunt dice. They all face the same number, so each number is worked out apart."""

from collections.abc import Sequence
from fractions import Fraction
from math import prod

from rules.dice.expressions import Pool, Threshold
from rules.dice.ladder import Success


def pool_odds(roll: Pool, against: Pool | Threshold, rerolls: int = 0) -> dict[Success, Fraction]:
    """Each re-roll goes to the biggest die that hasn't beaten the number."""
    numbers = [against.value] if isinstance(against, Threshold) else range(1, against.sides[0] + 1)
    biggest_first = sorted(roll.sides, reverse=True)
    cases = [_none_and_one(biggest_first, number, rerolls) for number in numbers]
    none, minor = (sum(chances, Fraction()) / len(numbers) for chances in zip(*cases, strict=True))
    return {"major": 1 - minor - none, "minor": minor, "none": none}


def _none_and_one(dice: Sequence[int], number: int, rerolls: int) -> tuple[Fraction, Fraction]:
    """The chances that no die ends up higher than `number`, and that just one does."""
    first, second = [*(Fraction(min(number, sides), sides) for sides in dice[:2]), Fraction(1)][:2]  # of a miss
    none, one = 1, 0  # throws of the other dice
    for sides in dice[1:]:
        misses = min(number, sides)
        none, one = none * misses, one * misses + none * (sides - misses)
    first_never = first ** (rerolls + 1)
    # The biggest die takes the re-rolls until it succeeds, and leaves the others to the next biggest.
    only_first = sum(first**used * (1 - first) * second ** (rerolls - used) for used in range(rerolls + 1))
    throws = prod(dice[1:])
    return first_never * none / throws, (first_never * one + only_first * none) / throws
