"""Every way in which an order's dice can fall, for checking a stated chance against what really happens."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement
from math import factorial, prod

from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.running import perform


class Undecided(Exception):
    """The order has asked for dice that are yet to be tried."""


class Dictated:
    """Dice whose faces are given for some labels. Those that don't `matter` are seeded."""

    def __init__(self, given, matter):
        self.given, self.matter = given, matter

    def faces(self, label, sides, rerolls, *, secret):
        if label in self.given:
            return self.given[label]
        if self.matter(label):
            raise Undecided(label, sides, len(rerolls))
        return SeededDice(b"", b"", "").faces(label, sides, rerolls, secret=secret)


def every_way(table, actor, order, matter):
    """Each outcome with its chance, over all the dice whose labels `matter`. A roll's faces come lowest first."""
    untried = [({}, Fraction(1))]
    while untried:
        given, chance = untried.pop()
        try:
            outcome = perform(order, ActionContext(table, actor, "every way", Dictated(given, matter)))
        except Undecided as wanted:
            label, sides, count = wanted.args
            for faces in combinations_with_replacement(range(1, sides + 1), count):
                orders = factorial(count) // prod(map(factorial, Counter(faces).values()))
                untried.append((given | {label: faces}, chance * Fraction(orders, sides**count)))
        else:
            yield outcome, chance


def chance_of(happens, table, actor, order, matter):
    """The share of all dice for which the outcome `happens`."""
    return sum((chance for outcome, chance in every_way(table, actor, order, matter) if happens(outcome)), Fraction())
