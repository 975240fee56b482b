"""The odds of a roll that has a total: Silhouette dice or a sum.

A player who re-rolls the lowest die again and again holds, at some point, the best dice of all those thrown.
So one who stops on reaching a number reaches it as often as if the re-rolls had been thrown with the rest,
and as many of the lowest dice set aside.
"""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from rules.dice import silhouette
from rules.dice.chances import silhouette_ways
from rules.dice.expressions import Silhouette, Sum, Threshold
from rules.odds import sums
from rules.odds.tally import Band, Tally

Totalled: TypeAlias = Silhouette | Sum


@dataclass(frozen=True)
class Prospect:
    """The chances with one way of spending chips, or with none spent."""

    success: Fraction | None  # if there is something to beat
    at_least: tuple[Fraction, ...]  # for the lowest number of each band


@dataclass(frozen=True)
class TotalOdds:
    """The odds of a roll that ends in a total."""

    average: Fraction
    fumble: Fraction | None  # a sum can't
    draw: Fraction | None
    bands: tuple[Band, ...]
    margins: bool  # the bands hold margins instead of totals
    needed: int | None  # the lowest number in the bands' terms that succeeds, if that is fixed
    plain: Prospect
    bought: Prospect | None  # None where chips can't go this way, or where it is too much to work out
    rerolled: Prospect | None


def total_odds(roll: Totalled, against: Totalled | Threshold | None, chips: int) -> TotalOdds:
    own = _tally(roll)
    # Between Silhouette rolls the margin matters most, so that is what is listed, and it must beat 0.
    opponent = _tally(against) if isinstance(roll, Silhouette) and isinstance(against, Silhouette) else None
    goal = Threshold(0) if opponent else against
    other = _tally(goal) if goal else None
    needed = goal.value + 1 if isinstance(goal, Threshold) else None
    ways = (own, _bought(roll, chips), _rerolled(roll, chips)) if chips else (own, None, None)
    listed, bought, rerolled = (tally.minus(opponent) if tally and opponent else tally for tally in ways)
    assert listed
    bands = tuple(listed.bands(needed or 1))

    def prospect(tally: Tally) -> Prospect:
        return Prospect(tally.beats(other) if other else None, tuple(tally.at_least(band.low) for band in bands))

    return TotalOdds(
        average=own.average,
        fumble=Fraction(silhouette_ways(roll.level)[None], own.throws) if isinstance(roll, Silhouette) else None,
        draw=listed.ties(other) if other else None,
        bands=bands,
        margins=opponent is not None,
        needed=needed,
        plain=prospect(listed),
        bought=prospect(bought) if bought else None,
        rerolled=prospect(rerolled) if rerolled else None,
    )


def _tally(dice: Totalled | Threshold) -> Tally:
    match dice:
        case Threshold(value):
            return Tally({value: 1})
        case Silhouette(level, modifier):
            return silhouette_tally(level, modifier)
        case Sum():
            return sums.tally(dice)


def silhouette_tally(level: int, modifier: int, spare: int = 0) -> Tally:
    totals: dict[int, int] = defaultdict(int)
    for natural, ways in silhouette_ways(level, spare).items():
        totals[silhouette.total(natural, modifier)] += ways
    return Tally(totals)


def _bought(roll: Totalled, chips: int) -> Tally | None:
    if isinstance(roll, Silhouette) and roll.level + chips <= silhouette.MAX_POOL:
        return silhouette_tally(roll.level + chips, roll.modifier)
    return None


def _rerolled(roll: Totalled, chips: int) -> Tally | None:
    if isinstance(roll, Silhouette):
        return silhouette_tally(roll.level, roll.modifier, chips)
    spared = _spared(roll, chips)
    return sums.tally(spared) if spared else None


def _spared(roll: Sum, chips: int) -> Sum | None:
    term = sums.rerolled_term(roll)
    spared = sums.with_spare(roll, term, chips) if term else None
    return spared if spared and sums.kept_reach(spared) <= sums.MAX_KEPT else None


def effort(roll: Totalled, against: Totalled | Threshold | None, chips: int) -> int:
    """Roughly how many steps the sums in `total_odds` take. Silhouette dice take next to none."""
    spared = _spared(roll, chips) if chips and isinstance(roll, Sum) else None
    return sum(sums.effort(dice) for dice in (roll, against, spared) if isinstance(dice, Sum))
