"""Odds against icepool, and at their limits: python -m tests.benchmarks.odds

Each timing is the first call in a new process, after imports, so neither side has anything cached.
Both sides work out the same thing, and must agree exactly: first the bare distribution, and then every figure
in the reply to /odds, which for re-rolls also has the plain roll and the roll with extra dice.
"""

import asyncio
import multiprocessing
import sys
from fractions import Fraction
from functools import partial
from time import perf_counter

import icepool

from bot.app import workers
from rules.dice.expressions import Silhouette
from rules.dice.notation import parse
from rules.odds.totals import silhouette_tally, total_odds

SAMPLES = 9
TARGET = 10  # times as fast, for the distributions
CASES = {"10 dice": (10, None, 0), "5 against 4 dice": (5, 4, 0), "5 dice, two re-rolls": (5, None, 2)}
LIMITS = [
    "100d1000",
    "100d1000 vs 100d1000",
    "100d100kh99",
    "11d1000kh10+89d1000",
    "100d1000kh10",
    "50d1000kh5+50d1000kl5 vs 100d1000",
]


class Reader(icepool.MultisetEvaluator):
    """The Silhouette rule, as an evaluator of icepool's pools."""

    def next_state(self, state, order, outcome, count):
        shown = 0 if outcome == 1 or not count else outcome + (count - 1) * (outcome == 6)
        return max(state or 0, shown)


def pooled(dice, spare=0):
    pool = icepool.d6.pool(dice + spare)
    return Reader().evaluate(pool.highest(dice) if spare else pool)


def folded(dice, spare=0):
    """The same rule die by die, which is sometimes icepool's quicker way."""
    best = icepool.reduce(
        lambda old, new: old + 1 if min(old, new) >= 6 else max(old, new), [icepool.d6] * (dice + spare)
    )
    return best.map(lambda high: 0 if high == 1 else min(high, 5 + dice))


def our_distribution(dice, against, chips):
    start = perf_counter()
    tally = silhouette_tally(dice, 0, chips)
    tally = tally.minus(silhouette_tally(against, 0)) if against else tally
    time = perf_counter() - start
    return time, {total: Fraction(ways, tally.throws) for total, ways in zip(tally.totals, tally.ways, strict=True)}


def their_distribution(roll, dice, against, chips):
    start = perf_counter()
    die = roll(dice, chips) - roll(against) if against else roll(dice, chips)
    return perf_counter() - start, dict(zip(die.outcomes(), die.probabilities(), strict=True))


def our_reply(dice, against, chips):
    start = perf_counter()
    odds = total_odds(Silhouette(dice), against and Silhouette(against), chips)
    time = perf_counter() - start
    columns = [list(plan.at_least) for plan in (odds.plain, odds.bought, odds.rerolled) if plan]
    return time, [odds.average, odds.fumble, odds.plain.success, odds.draw, list(odds.bands), columns]


def their_reply(rows, roll, dice, against, chips):
    start = perf_counter()
    own = roll(dice)
    plain = own - roll(against) if against else own
    plans = [plain, roll(dice + chips), roll(dice, chips)] if chips else [plain]
    outcomes = [plain.probability(">", 0), plain.probability(0)] if against else [None, None]
    bands = [(low, high, plain.probability("<=", high) - plain.probability("<", low)) for low, high, _ in rows]
    columns = [[plan.probability(">=", low) for low, _, _ in rows] for plan in plans]
    figures = [own.mean(), own.probability(0), *outcomes, bands, columns]
    return perf_counter() - start, figures


def cold(jobs, case):
    """Each job's quickest run, which other programs disturbed least. They take turns, to meet the same load."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as processes:
        rounds = [[processes.apply(job, case) for job in jobs] for _ in range(SAMPLES)]
    return [min(runs, key=lambda run: run[0]) for runs in zip(*rounds, strict=True)]


async def at_the_limit(typed):
    """How long the answer takes, and the longest that the event loop is kept waiting meanwhile."""
    reading = parse(typed)
    start, pause = perf_counter(), 0
    working = asyncio.create_task(workers.CALCULATIONS.run(partial(total_odds, reading.roll, reading.against, 1)))
    while not working.done():
        before = perf_counter()
        await asyncio.sleep(0.001)
        pause = max(pause, perf_counter() - before)
    working.result()
    return perf_counter() - start, pause


def compared(name, ours, theirs, case):
    """How many times as fast we are as icepool's quicker way."""
    (own, figures), *others = cold([ours, partial(theirs, pooled), partial(theirs, folded)], case)
    assert all(found == figures for _, found in others), name
    other = min(time for time, _ in others)
    print(f"{name:36}{own * 1e3:7.3f} ms{other * 1e3:7.2f} ms {other / own:5.1f}×")
    return other / own


def main():
    ratios = []
    print(f"{f'Best of {SAMPLES}':36}{'Adjutant':>10}{'icepool':>10} {icepool.__version__}")
    for name, case in CASES.items():
        *_, rows, _ = our_reply(*case)[1]
        ratios.append(compared(f"{name}: distribution", our_distribution, their_distribution, case))
        compared(f"{name}: reply", our_reply, partial(their_reply, rows), case)
    for typed in LIMITS:
        answer, pause = asyncio.run(at_the_limit(typed))
        print(f"{typed:36}{answer:5.2f} s, longest pause of the event loop {pause * 1e3:.0f} ms")
    return min(ratios) >= TARGET


if __name__ == "__main__":
    sys.exit(0 if main() else f"A distribution was less than {TARGET} times as fast as icepool's.")
