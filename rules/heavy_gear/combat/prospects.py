"""The exact chances of a shot, from the same sums as its roll."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from rules.dice import chances
from rules.dice.silhouette import Attempt, net
from rules.engine.checks import NO_STAKE, Stake, pool_size
from rules.engine.models.state import Table
from rules.heavy_gear.combat.defence import braced
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Harms, worst_harm

Pool: TypeAlias = tuple[int, int]  # dice, and the modifier

# Roughly how much of a target each effect takes.
SHARES = {"flesh": 0.2, "deep": 0.5, "death": 1, "light": 0.2, "heavy": 0.5, "overkill": 1, "wiped out": 1}


class Expected(NamedTuple):
    """What a shot does on average, to rank shots by."""

    damage: float
    share: float  # of its target that it puts out of action
    hits: float  # its chance of hitting
    knocks_out: float  # outright. Lesser damage can do so too, with luck


def pool(table: Table, piece: Fighter, attempt: Attempt, stake: Stake = NO_STAKE) -> Pool:
    return pool_size(table, piece, attempt, stake), net(attempt.modifiers)


def defending(table: Table, piece: Fighter, defence: Attempt | None) -> Pool | None:
    return pool(table, piece, braced(table, piece, defence)) if defence else None


def hit_chance(table: Table, shot: Shot) -> Fraction:
    return chance_to_beat(*_pools(table, shot))


def chance_below(table: Table, piece: Fighter, defence: Attempt | None, threshold: int) -> Fraction:
    """The chance that its defence falls short of an attack that has been rolled."""
    dice = defending(table, piece, defence)
    return 1 - chances.to_reach(threshold, *dice) if dice else Fraction(threshold > 0)


def effects(table: Table, shot: Shot) -> dict[str, Fraction]:
    """By the keys of `hits.EFFECTS`."""
    return outcomes(*_pools(table, shot), shot.hit, shot.harms(rules_of(table)))


def outcomes(attack: Pool, defence: Pool | None, hit: Blow, harms: Harms) -> dict[str, Fraction]:
    """The chance of each effect, from an attack roll and a defence roll."""

    def effect(margin: int) -> str:
        return worst_harm(harms, replace(hit, won_by=margin).damage) if margin > 0 else "miss"

    return chances.through(effect, _margins(attack, defence))


def of_shot(table: Table, shot: Shot) -> Expected:
    return expected(*_pools(table, shot), shot.hit, shot.harms(rules_of(table)))


@lru_cache(maxsize=8192)
def expected(attack: Pool, defence: Pool | None, hit: Blow, harms: Harms) -> Expected:
    hits = [(_landed(hit, margin, harms), chance) for margin, chance in _winning_margins(attack, defence)]
    return Expected(
        sum(chance * landed.damage for landed, chance in hits),
        sum(chance * landed.share for landed, chance in hits),
        float(chance_to_beat(attack, defence)),
        sum(chance * landed.knocks_out for landed, chance in hits),
    )


@lru_cache(maxsize=2048)
def _landed(hit: Blow, margin: int, harms: Harms) -> Expected:
    """What a hit by that margin does. A squad's losses go by how near they come to wiping it out."""
    damage = replace(hit, won_by=margin).damage
    effect = worst_harm(harms, damage)
    share = damage / harms[0][0] if effect == "losses" else SHARES.get(effect, 0)
    return Expected(damage, share, hits=1, knocks_out=SHARES.get(effect) == 1)


@lru_cache(maxsize=1024)
def _winning_margins(attack: Pool, defence: Pool | None) -> Sequence[tuple[int, float]]:
    return [(margin, float(chance)) for margin, chance in _margins(attack, defence).items() if margin > 0]


def _pools(table: Table, shot: Shot) -> tuple[Pool, Pool | None]:
    return pool(table, shot.attacker, shot.attack, shot.stake), defending(table, shot.target, shot.defence)


@lru_cache(maxsize=1024)
def chance_to_beat(attack: Pool, defence: Pool | None) -> Fraction:
    return sum((chance for margin, chance in _margins(attack, defence).items() if margin > 0), Fraction())


@lru_cache(maxsize=1024)
def _margins(attack: Pool, defence: Pool | None) -> Mapping[int, Fraction]:
    """By how much the attack beats the defence. No defence counts as 0."""
    defended = chances.totals(*defence) if defence else {0: Fraction(1)}
    return chances.through(operator.sub, chances.totals(*attack), defended)
