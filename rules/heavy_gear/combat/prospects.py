"""The exact chances of a shot, from the same sums as its roll."""

import operator
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from rules.dice import chances
from rules.dice.silhouette import Attempt, net, total
from rules.engine.checks import pool_size
from rules.engine.state import Table
from rules.heavy_gear.combat.defence import braced
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.damage import hits

# Roughly how much of a target each effect takes.
_SHARES = {"flesh": 0.2, "deep": 0.5, "death": 1, "light": 0.2, "heavy": 0.5, "overkill": 1}


def margins(table: Table, shot: Shot) -> dict[int, Fraction]:
    """By how much the attack beats the defence."""
    attack = replace(shot.attack, level=pool_size(table, shot.attacker, shot.attack, shot.stake))
    defences = {0: Fraction(1)}
    if shot.defence:
        defences = _totals(
            replace(braced(shot.target, shot.defence), level=pool_size(table, shot.target, shot.defence))
        )
    return chances.through(operator.sub, _totals(attack), defences)


def effects(table: Table, shot: Shot) -> dict[str, Fraction]:
    """By the keys of `hits.EFFECTS`."""

    def effect(margin: int) -> str:
        blow = shot.blow(margin)
        return hits.effect(shot.target, blow.damage, shot.location, frontal=blow.frontal) if blow else "miss"

    return chances.through(effect, margins(table, shot))


def hit_chance(table: Table, shot: Shot) -> Fraction:
    return sum((chance for margin, chance in margins(table, shot).items() if margin > 0), Fraction())


def worth(odds: Mapping[str, Fraction]) -> float:
    """The share of its target that a shot can be expected to put out of action, to rank shots by."""
    return sum(float(chance) * _SHARES.get(effect, 0) for effect, chance in odds.items())


def _totals(attempt: Attempt) -> dict[int, Fraction]:
    return chances.through(lambda natural: total(natural, net(attempt.modifiers)), chances.silhouette(attempt.level))
