"""Parses a sum of dice, with its brackets and multipliers."""

import re
from dataclasses import replace
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.dice.expressions import Sum, Term
from rules.dice.reader import Reader, check_count, number, pattern, totalled
from rules.dice.silhouette import Modifier

MAX_SIDES = 1000

_KEPT = r"k[hl]?|k [hl]|d[hl]|(?<=[0-9])d(?=[0-9])|(?:keep|drop)(?:\s+the)?\s+(?:high|low)(?:est)?"
_DICE = pattern(rf" ([0-9]*) d ([0-9]+|%)(?: ({_KEPT})(?: ([0-9]+)|(?<=[hlwt])\b))?(!(?![0-9!<>=]))?")
BEGINNING = pattern(r" [+-]? (?:\(|[0-9]* d [0-9%]|[0-9]+ (?:[+-] [0-9]* d [0-9%]|[*×] (?:\(|[0-9]* d [0-9%])))")
_FIRST_SIGN = pattern(r" ([+-]?)")
_SIGN = pattern(r" /? ([+-])(?= (?:[0-9(]|d [0-9%]))")
_TIMES = pattern(r"(?: [*×]|x)(?= (?:[0-9(]|d [0-9%]))")
_NUMBER, _OPEN, _CLOSE = pattern(r" ([0-9]+)"), pattern(r" \("), pattern(r" \)")
_ADVANTAGE = pattern(r"\s+(?:(adv|advantage)|dis|disadv|disadvantage)\b")


class _Part(NamedTuple):
    terms: list[Term]
    modifiers: list[Modifier]

    def times(self, factor: int) -> "_Part":
        if factor == 0 and self.terms:
            raise Refusal("Dice times 0 count for nothing. Leave them out.")
        sign = -1 if factor < 0 else 1
        return _Part(
            [replace(term, sign=term.sign * sign, times=number(term.times * abs(factor))) for term in self.terms],
            [Modifier(number(value * factor), name) for value, name in self.modifiers],
        )


def read_sum(reader: Reader) -> Sum:
    """One with no dice has no terms."""
    terms, modifiers = _added(reader)
    if terms:
        check_count(sum(term.number for term in terms))
    return Sum(tuple(terms), *totalled(modifiers))


def with_advantage(reader: Reader, dice: Sum) -> Sum:
    """If `adv` or `dis` comes next, the sum's one d20 is thrown twice."""
    if not (found := reader.take(_ADVANTAGE)):
        return dice
    if dice.terms.count(Term(1, 20)) != 1:
        raise Refusal(f"“{found[0].strip()}” is for a sum with one d20. For others say what to keep, as in 2d8kh1.")
    twice = Term(2, 20, keep=1, lowest=not found[1])
    return replace(dice, terms=tuple(twice if term == Term(1, 20) else term for term in dice.terms))


def _added(reader: Reader) -> _Part:
    whole, sign = _Part([], []), reader.take(_FIRST_SIGN)
    while sign:
        terms, modifiers = _multiplied(reader).times(-1 if sign[1] == "-" else 1)
        name = reader.name()
        if name and not terms:
            modifiers = [Modifier(totalled(modifiers)[0], name)]
        whole, sign = _Part(whole.terms + terms, whole.modifiers + modifiers), reader.take(_SIGN)
    return whole


def _multiplied(reader: Reader) -> _Part:
    product = _factor(reader)
    while reader.take(_TIMES):
        dice, constant = sorted([product, _factor(reader)], key=lambda part: not part.terms)
        if constant.terms:
            raise Refusal("I multiply dice by a number, but not by other dice. Roll them apart, with ; between.")
        product = dice.times(totalled(constant.modifiers)[0])
    return product


def _factor(reader: Reader) -> _Part:
    if dice := reader.take(_DICE):
        return _Part([_term(dice)], [])
    if constant := reader.take(_NUMBER):
        return _Part([], [Modifier(number(constant[1]), "")])
    if reader.take(_OPEN):
        inside = _added(reader)
        if reader.take(_CLOSE):
            return inside
        if not reader.rest:
            raise Refusal("A bracket is left open. Close it with ).")
    raise Refusal(f"I can't read “{reader.rest}” as part of the sum. Brackets hold dice and numbers, as in (1d6+2)*10.")


def _term(found: re.Match[str]) -> Term:
    count, sides, way, how_many, explodes = found.groups()
    term = Term(int(count or 1), 100 if sides == "%" else int(sides), explodes=bool(explodes))
    check_count(term.number)
    if not 1 <= term.sides <= MAX_SIDES:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides.")
    if explodes and (way or term.sides == 1):
        raise Refusal("Exploding dice need two sides or more, and can't be kept or dropped. Leave the ! out.")
    if way is None:
        return term
    way = way.lower()
    drops, low, counted = way[0] == "d", way == "d" or "l" in way, int(how_many or 1)
    if not (0 <= counted < term.number if drops else 1 <= counted <= term.number):
        verb, most = ("drop", term.number - 1) if drops else ("keep", term.number)
        raise Refusal(
            f"I can't {verb} {counted} of {term.number} dice. {verb.title()} from {int(not drops)} to {most}."
        )
    return replace(term, keep=term.number - counted if drops else counted, lowest=low != drops)
