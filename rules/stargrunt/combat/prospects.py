"""What an attack can be expected to do, quickly, to rank attacks by. The dice are counted exactly."""

from functools import cache, lru_cache, partial
from typing import NamedTuple

from rules.dice.chances import die, through
from rules.dice.ladder import Success
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import HitDice, harm
from rules.stargrunt.combat.contest import Contest, Die
from rules.stargrunt.combat.fire import FirePlan
from rules.stargrunt.combat.penetration import Pierce
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import MAX_SUPPRESSION

# Roughly how much of a unit each takes.
PINNING = 0.08  # a suppression marker
KNOCK = 0.1  # a hit that the armor stops


class Prospect(NamedTuple):
    """The expectation of one attack."""

    success: float  # its chance of at least a minor success
    damage: float  # figures put down, or the chance of knocking a vehicle out
    share: float  # of the target that it puts out of action, with something for suppression


def of_fire(plan: FirePlan) -> Prospect:
    if isinstance(plan.target, Afv):
        return on_vehicle(plan.contest, plan.pierce(plan.target))
    return on_infantry(plan.contest, plan.blow(plan.target), plan.target)


def on_infantry(contest: Contest, blow: HitDice, squad: Squad) -> Prospect:
    minor, major, hits = _successes(*_sides(contest))
    down = min(hits * _hurts(blow.impact.sides, blow.armor.sides), len(squad.fit))
    pinning = PINNING * (minor + major) * (1 - squad.suppression / MAX_SUPPRESSION)
    return Prospect(minor + major, down, down / len(squad.fit) + pinning)


def on_vehicle(contest: Contest, pierce: Pierce) -> Prospect:
    minor, major, _ = _successes(*_sides(contest))
    holed = minor * _holes(pierce, "minor") + major * _holes(pierce, "major")
    return Prospect(minor + major, holed, holed + KNOCK * (minor + major - holed))


def _sides(contest: Contest) -> tuple[tuple[int, ...], int]:
    return tuple(sorted(thrown.sides for thrown in contest.dice)), contest.against.sides


@lru_cache(maxsize=1024)
def _successes(dice: tuple[int, ...], against: int) -> tuple[float, float, float]:
    """The chances of a minor and a major success, and the hits to expect on infantry."""
    contest = Contest(tuple(Die("", "", sides) for sides in dice), Die("", "", against))
    chances = odds.of_success(contest)
    hits = sum(
        chance * total / against for (result, total), chance in odds.of_totals(contest).items() if result == "major"
    )
    return float(chances["minor"]), float(chances["major"]), float(hits)


@cache
def _hurts(impact: int, armor: int) -> float:
    return float(1 - through(harm, die(impact), die(armor)).get("none", odds.NEVER))


@lru_cache(maxsize=512)
def _holes(pierce: Pierce, success: Success) -> float:
    hulls = through(partial(pierce.hull_after, success), die(pierce.impact.sides), die(pierce.armor_die))
    return float(1 - hulls.get("intact", odds.NEVER))
