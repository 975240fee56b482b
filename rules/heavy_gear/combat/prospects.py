"""The exact chances of a shot, from the same sums as its roll."""

import operator
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from rules.dice import chances
from rules.dice.silhouette import net, total
from rules.engine.checks import pool_size
from rules.engine.state import Table
from rules.heavy_gear.combat.defence import braced
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.damage import hits

Pool: TypeAlias = tuple[int, int]  # dice, and the modifier

# Roughly how much of a target each effect takes.
SHARES = {"flesh": 0.2, "deep": 0.5, "death": 1, "light": 0.2, "heavy": 0.5, "overkill": 1}


def margins(table: Table, shot: Shot) -> Mapping[int, Fraction]:
    """By how much the attack beats the defence."""
    attack, defence = pool_size(table, shot.attacker, shot.attack, shot.stake), None
    if shot.defence:
        defence = pool_size(table, shot.target, shot.defence), net(braced(shot.target, shot.defence).modifiers)
    return opposed((attack, net(shot.attack.modifiers)), defence)


@lru_cache(maxsize=1024)
def opposed(attack: Pool, defence: Pool | None) -> Mapping[int, Fraction]:
    """The same for any two rolls. No defence counts as 0."""
    return chances.through(operator.sub, _totals(*attack), _totals(*defence) if defence else {0: Fraction(1)})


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
    return sum(float(chance) * SHARES.get(effect, 0) for effect, chance in odds.items())


def _totals(dice: int, modifier: int) -> dict[int, Fraction]:
    return chances.through(lambda natural: total(natural, modifier), chances.silhouette(dice))
