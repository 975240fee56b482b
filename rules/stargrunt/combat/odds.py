"""Exact chances of the steps that attacks share, judged by the same functions as their dice."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache, partial
from math import prod
from typing import TypeAlias, TypeVar, get_args

from rules.core.text import counted
from rules.dice.chances import die, through
from rules.dice.ladder import Success, success
from rules.stargrunt.combat.casualties import HitDice, count_hits, harm
from rules.stargrunt.combat.contest import Contest
from rules.stargrunt.combat.penetration import Pierce
from rules.stargrunt.models.afv import Hull
from rules.stargrunt.morale.trials import Trial
from rules.stargrunt.movement.advance import arrives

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


def provided(chance: Fraction, then: Chances, otherwise: str) -> Chances:
    return mixed([(1 - chance, {otherwise: CERTAIN}), (chance, then)])


def of_passing(test: Trial) -> Fraction:
    return through(test.passed_by, die(test.die.sides)).get(True, NEVER)


def of_arriving(sides: int, distance: float | None, moves: int) -> Fraction:
    return through(lambda *faces: arrives(faces, distance), *[die(sides)] * moves).get(True, NEVER)


@lru_cache(maxsize=32)
def of_totals(contest: Contest) -> Mapping[tuple[Success, int], Fraction]:
    """Each success, with the sum of the attacker's dice."""
    # Only the best two faces decide a success, so five dice come to hundreds of cases and not 100,000.
    throws: Counter[tuple[tuple[int, ...], int]] = Counter({((), 0): 1})
    for thrown in contest.dice:
        so_far, throws = throws, Counter()
        for (best, total), ways in so_far.items():
            for face in die(thrown.sides):
                throws[tuple(sorted((*best, face))[-2:]), total + face] += ways
    results: Counter[tuple[Success, int]] = Counter()
    for against in die(contest.against.sides):
        for (best, total), ways in throws.items():
            results[success(best, against), total] += ways
    every = prod(thrown.sides for thrown in (*contest.dice, contest.against))
    return {result: Fraction(ways, every) for result, ways in results.items()}


def of_success(contest: Contest) -> dict[Success, Fraction]:
    every: dict[Success, Fraction] = dict.fromkeys(get_args(Success), NEVER)
    return every | through(lambda result: result[0], of_totals(contest))


def of_losses(figures: int, tries: int, each: Fraction) -> dict[int, Fraction]:
    """How many different figures fall, when each try hurts one picked evenly from them all."""
    down = {0: CERTAIN}
    for _ in range(tries):
        fresh = {count: each * (figures - count) / figures for count in down}
        down = mixed((down[count], {count: 1 - chance, count + 1: chance}) for count, chance in fresh.items())
    return down


def on_infantry(contest: Contest, blow: HitDice, figures: int) -> Chances:
    successes, sides = of_success(contest), contest.against.sides
    majors = {total: chance for (result, total), chance in of_totals(contest).items() if result == "major"}
    hits = through(lambda total, face: count_hits(total, sides, face), majors, die(sides))
    hurts = 1 - through(harm, die(blow.impact.sides), die(blow.armor.sides)).get("none", NEVER)
    losses = mixed((chance, of_losses(figures, count, hurts)) for count, chance in hits.items())
    lesser = {"no result": successes["none"], "minor: suppressed": successes["minor"]}
    return lesser | through(_casualties, dict(sorted(losses.items())))


def on_vehicle(contest: Contest, pierce: Pierce) -> Chances:
    successes = of_success(contest)
    dice = die(pierce.impact.sides), die(pierce.armor_die)
    hits: tuple[Success, ...] = ("minor", "major")
    hulls = mixed((successes[hit], through(partial(pierce.hull_after, hit), *dice)) for hit in hits)
    return {"no result": successes["none"]} | {_HULLS[hull]: hulls.get(hull, NEVER) for hull in _HULLS}


def _casualties(count: int) -> str:
    many = f"{MANY} or more casualties"
    return f"major: {many if count >= MANY else counted(count, 'casualty', 'casualties') if count else 'nobody hurt'}"
