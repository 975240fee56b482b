"""The exact chances of a shot, from the same sums as its roll."""

import operator
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial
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
    return opposed(*_pools(table, shot))


@lru_cache(maxsize=1024)
def opposed(attack: Pool, defence: Pool | None) -> Mapping[int, Fraction]:
    """The same for any two rolls. No defence counts as 0."""
    return chances.through(operator.sub, _totals(*attack), _totals(*defence) if defence else {0: Fraction(1)})


@lru_cache(maxsize=4096)
def wins(attack: Pool, defence: Pool | None) -> Sequence[tuple[int, float]]:
    """The margins that hit, with chances that are quick to add up."""
    return tuple((margin, float(chance)) for margin, chance in opposed(attack, defence).items() if margin > 0)


def effects(table: Table, shot: Shot) -> dict[str, Fraction]:
    """By the keys of `hits.EFFECTS`."""
    return chances.through(partial(_effect, shot), margins(table, shot))


def hit_chance(table: Table, shot: Shot) -> Fraction:
    return _hit_chance(*_pools(table, shot))


def worth(table: Table, shot: Shot) -> float:
    """The share of its target that a shot can be expected to put out of action, to rank shots by."""
    return sum(chance * SHARES.get(_effect(shot, margin), 0) for margin, chance in wins(*_pools(table, shot)))


def _pools(table: Table, shot: Shot) -> tuple[Pool, Pool | None]:
    attack, defence = pool_size(table, shot.attacker, shot.attack, shot.stake), None
    if shot.defence:
        defence = pool_size(table, shot.target, shot.defence), net(braced(shot.target, shot.defence).modifiers)
    return (attack, net(shot.attack.modifiers)), defence


def _effect(shot: Shot, margin: int) -> str:
    blow = shot.blow(margin)
    return hits.effect(shot.target, blow.damage, shot.location, frontal=blow.frontal) if blow else "miss"


@lru_cache(maxsize=1024)
def _hit_chance(attack: Pool, defence: Pool | None) -> Fraction:
    return sum((chance for margin, chance in opposed(attack, defence).items() if margin > 0), Fraction())


def _totals(dice: int, modifier: int) -> dict[int, Fraction]:
    return chances.through(lambda natural: total(natural, modifier), chances.silhouette(dice))
