"""Sums of dice. A list of ways counts the throws for each total, from the lowest up: a polynomial's coefficients."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from itertools import accumulate, chain, repeat
from math import comb
from operator import sub

from rules.dice.expressions import Sum, Term
from rules.odds.tally import Tally

MAX_KEPT = 10_000  # the most that the kept dice of a sum may add up to


def tally(dice: Sum) -> Tally:
    plain = Counter(term.sides for term in dice.terms if not _drops(term) for _ in range(term.number))
    kept = [_kept(term) for term in dice.terms if _drops(term)]
    ways = reduce(_with_die, sorted(plain.elements()), reduce(_convolved, kept)) if kept else _plain(plain)
    lowest = sum((term.keep or term.number) * (1 if term.sign > 0 else -term.sides) for term in dice.terms)
    times = dice.terms[0].times  # which they all share
    return Tally({total * times + dice.modifier: count for total, count in enumerate(ways, lowest)})


def rerolled_term(dice: Sum) -> Term | None:
    """Where re-rolls go: to the biggest dice, of those that are added and don't keep their lowest."""
    fitting = [term for term in dice.terms if term.sign > 0 and not (term.lowest and _drops(term))]
    return max(fitting, key=lambda term: term.sides, default=None)


def with_spare(dice: Sum, term: Term, spare: int) -> Sum:
    """The sum with more dice thrown for one term, and as many of its lowest set aside."""
    terms = list(dice.terms)
    terms[terms.index(term)] = replace(term, number=term.number + spare, keep=term.keep or term.number, lowest=False)
    return replace(dice, terms=tuple(terms))


def kept_reach(dice: Sum) -> int:
    return sum((term.keep or 0) * term.sides for term in dice.terms if _drops(term))


def effort(dice: Sum) -> int:
    """Roughly how many steps `tally` can take."""
    reach = sum((term.keep or term.number) * term.sides for term in dice.terms)
    return reach * sum(term.number for term in dice.terms)


def _drops(term: Term) -> bool:
    return term.keep not in (None, term.number)


def _plain(dice: Counter[int]) -> list[int]:
    """In one pass, however many dice there are. Differentiating the product of each die's (1 − x^sides) / (1 − x)
    gives a count from the sum of all those before it, and of those a whole number of sides before it."""
    ways, earlier, number = [1], 0, dice.total()
    strided = {sides: [0] * sides for sides in dice}
    for place in range(1, sum(dice.elements()) - number + 1):
        earlier += ways[-1]
        weighted = number * earlier
        for sides, sums in strided.items():
            sums[(place - 1) % sides] += ways[-1]
            weighted -= dice[sides] * sides * sums[place % sides]
        ways.append(weighted // place)
    return ways


def _with_die(ways: list[int], sides: int) -> list[int]:
    """Each new total comes from a window of `sides` old ones."""
    running = list(accumulate(chain(ways, repeat(0, sides - 1))))
    return running[:sides] + list(map(sub, running[sides:], running))


def _kept(term: Term) -> list[int]:
    """Keeping the lowest is keeping the highest in a mirror, and so is subtracting."""
    ways = _highest(term.number, term.sides, term.keep or term.number)
    return ways[::-1] if term.lowest != (term.sign < 0) else ways


def _highest(number: int, sides: int, keep: int) -> list[int]:
    """Sort the throws by their lowest kept face, and by how many dice are above it.

    With `room` faces above it, those dice make the polynomial (x (1 − x^room) / (1 − x))^above. Its numerator
    has few terms, and dividing by 1 − x is a running sum, which Horner's scheme shares between all the cases.
    """
    ways = [0] * (keep * (sides - 1) + 1)
    for above in reversed(range(keep)):
        ways = list(accumulate(ways))
        numerator = [(-1) ** power * comb(above, power) for power in range(above + 1)]
        placings = [comb(number, above) * comb(number - above, below) for below in range(number - keep, -1, -1)]
        for lower in range(sides):  # how many faces lie under the lowest kept one
            throws = 0
            for placing in placings:
                throws = throws * lower + placing
            for power, coefficient in enumerate(numerator):
                place = lower * keep + above + power * (sides - 1 - lower)
                if place < len(ways):
                    ways[place] += throws * coefficient
    return ways


def _convolved(first: list[int], second: list[int]) -> list[int]:
    """Multiply two polynomials as two long integers, whose digits are wide enough never to carry."""
    width = (sum(first) * sum(second)).bit_length() // 8 + 1
    one, other = (int.from_bytes(b"".join(count.to_bytes(width) for count in ways)) for ways in (first, second))
    digits = (one * other).to_bytes(width * (len(first) + len(second) - 1))
    return [int.from_bytes(digits[start : start + width]) for start in range(0, len(digits), width)]
