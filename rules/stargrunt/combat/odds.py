"""Exact chances of the steps that attacks share, judged by the same functions as their dice."""

import operator
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import cache, lru_cache, partial
from math import comb, prod
from typing import NamedTuple, TypeAlias, TypeVar, get_args

from rules.core.text import counted
from rules.dice.chances import die, through
from rules.dice.ladder import Success, success
from rules.stargrunt.combat.casualties import count_hits
from rules.stargrunt.combat.contest import Contest
from rules.stargrunt.models.dice import Die, Hit, HitDice, Hull, Pierce
from rules.stargrunt.morale.trials import Trial

T = TypeVar("T", bound=Hashable)
Chances: TypeAlias = dict[str, Fraction]

MANY = 3  # casualties, from which on they are counted together
NEVER, CERTAIN = Fraction(0), Fraction(1)
_HULLS: dict[Hull, str] = {"intact": "armor holds", "disabled": "disabled", "destroyed": "destroyed"}


def mixed(branches: Iterable[tuple[Fraction, Mapping[T, Fraction]]]) -> dict[T, Fraction]:
    """The outcomes over all branches, each of which has its own chance of being taken."""
    chances: dict[T, Fraction] = defaultdict(Fraction)
    for taken, outcomes in branches:
        for outcome, chance in outcomes.items():
            chances[outcome] += taken * chance
    return dict(chances)


def provided(chance: Fraction, then: Mapping[str, Fraction], otherwise: str) -> Chances:
    return mixed([(1 - chance, {otherwise: CERTAIN}), (chance, then)])


class AttackOdds(NamedTuple):
    """The ways in which an attack can turn out, with two summaries that are quick to compare."""

    outcomes: Mapping[str, Fraction]
    success: float  # its chance of at least a minor success
    damage: float  # the figures that it can be expected to put down, or its chance of knocking a vehicle out

    def provided(self, chance: Fraction, otherwise: str) -> "AttackOdds":
        """These odds, if the attack has only that chance of being made."""
        return AttackOdds(provided(chance, self.outcomes, otherwise), chance * self.success, chance * self.damage)


def either(chance: Fraction, then: AttackOdds, otherwise: AttackOdds) -> AttackOdds:
    return AttackOdds(
        mixed([(chance, then.outcomes), (1 - chance, otherwise.outcomes)]),
        chance * then.success + (1 - chance) * otherwise.success,
        chance * then.damage + (1 - chance) * otherwise.damage,
    )


def of_passing(test: Trial) -> Fraction:
    return Fraction(sum(map(test.passed_by, range(1, test.die.sides + 1))), test.die.sides)


def of_beating(one: Die, other: Die) -> Fraction:
    return _beats(one.sides, other.sides)


def of_success(contest: Contest) -> Mapping[Success, Fraction]:
    return _successes(*contest.sides)


def of_attack(contest: Contest, hit: Hit) -> AttackOdds:
    if isinstance(hit, Pierce):
        return _on_armor(*contest.sides, hit)
    return _on_figures(*contest.sides, hit.impact.sides, hit.armor.sides, hit.figures)


def of_casualties(contest: Contest, hit: HitDice) -> Mapping[int, Fraction]:
    """The chance of a major success with each number of casualties."""
    return _casualties(*contest.sides, hit.impact.sides, hit.armor.sides, hit.figures)


# What follows depends only on the sides of dice, and is remembered, as the computer weighs thousands of shots a turn.


@lru_cache(32)
def of_totals(dice: tuple[int, ...], against: int) -> Mapping[tuple[Success, int], Fraction]:
    """Each success, with the sum of the attacker's dice."""
    # Only the best two faces decide a success, so five dice come to hundreds of cases and not 100,000.
    throws: Counter[tuple[tuple[int, ...], int]] = Counter({((), 0): 1})
    for sides in dice:
        so_far, throws = throws, Counter()
        for (best, total), ways in so_far.items():
            for face in range(1, sides + 1):
                throws[tuple(sorted((*best, face))[-2:]), total + face] += ways
    results: Counter[tuple[Success, int]] = Counter()
    for face in range(1, against + 1):
        for (best, total), ways in throws.items():
            results[success(best, face), total] += ways
    return {result: Fraction(ways, prod(dice) * against) for result, ways in results.items()}


@lru_cache(1024)
def _successes(dice: tuple[int, ...], against: int) -> Mapping[Success, Fraction]:
    every: dict[Success, Fraction] = dict.fromkeys(get_args(Success), NEVER)
    return every | through(lambda result: result[0], of_totals(dice, against))


@lru_cache(1024)
def _hits(dice: tuple[int, ...], against: int) -> Mapping[int, Fraction]:
    majors = {total: chance for (result, total), chance in of_totals(dice, against).items() if result == "major"}
    return through(lambda total, face: count_hits(total, against, face), majors, die(against))


@cache
def _beats(one: int, other: int) -> Fraction:
    return through(operator.gt, die(one), die(other))[True]


@lru_cache(1024)
def of_losses(figures: int, tries: int, each: Fraction) -> Mapping[int, Fraction]:
    """How many different figures fall, when each try hurts one picked evenly from them all."""
    if not tries:
        return {0: CERTAIN}
    down = of_losses(figures, tries - 1, each)
    fresh = {count: each * (figures - count) / figures for count in down}
    return mixed((down[count], {count: 1 - chance, count + 1: chance}) for count, chance in fresh.items())


def of_so_many(tries: int, each: Fraction) -> Mapping[int, Fraction]:
    """How many of some independent tries come off."""
    return {count: comb(tries, count) * each**count * (1 - each) ** (tries - count) for count in range(tries + 1)}


def _casualties(dice: tuple[int, ...], against: int, impact: int, armor: int, figures: int) -> dict[int, Fraction]:
    each = _beats(impact, armor)
    return mixed((chance, of_losses(figures, count, each)) for count, chance in _hits(dice, against).items())


@lru_cache(2048)
def _on_figures(dice: tuple[int, ...], against: int, impact: int, armor: int, figures: int) -> AttackOdds:
    successes, losses = _successes(dice, against), _casualties(dice, against, impact, armor, figures)
    lesser = {"no result": successes["none"], "minor: suppressed": successes["minor"]}
    expected = sum(count * float(chance) for count, chance in losses.items())
    return AttackOdds(
        lesser | through(lambda count: f"major: {toll(count)}", dict(sorted(losses.items()))),
        float(1 - successes["none"]),
        expected,
    )


@lru_cache(1024)
def _on_armor(dice: tuple[int, ...], against: int, pierce: Pierce) -> AttackOdds:
    successes = _successes(dice, against)
    hits: tuple[Success, ...] = ("minor", "major")
    hulls = dict.fromkeys(_HULLS, NEVER) | mixed((successes[hit], _hulls(pierce, hit)) for hit in hits)
    outcomes = {"no result": successes["none"]} | {words: hulls[hull] for hull, words in _HULLS.items()}
    return AttackOdds(outcomes, float(1 - successes["none"]), float(hulls["disabled"] + hulls["destroyed"]))


@lru_cache(256)
def _hulls(pierce: Pierce, hit: Success) -> Mapping[Hull, Fraction]:
    return through(partial(pierce.hull_after, hit), die(pierce.impact.sides), die(pierce.armor_die))


def toll(count: int) -> str:
    if count >= MANY:
        return f"{MANY} or more casualties"
    return counted(count, "casualty", "casualties") if count else "nobody hurt"
