"""The elite's longest turn for a group in each stock battle, in processor seconds, playing both sides.

python -m tests.benchmarks.elite_turns [GAMES]
"""

import sys
import time
from collections import Counter

import rules.catalog  # noqa: F401
from bot.app.workers import tune_collector
from rules.battles.stock import stock_scenario, summaries
from rules.computer.matches import plays

LIMIT = 3


def longest_turn(name, seed):
    """A round's opening counts as one."""
    seconds, last = Counter(), time.process_time()
    for play in plays(stock_scenario(name, seed), ("elite", "elite"), seed):
        table, now = play.outcome.table, time.process_time()
        seconds[table.round, table.turns.side, table.turns.group] += now - last
        last = now
    return max(seconds.values())


def main(games=3):
    tune_collector()
    longest = 0
    for name in summaries():
        seconds = max(longest_turn(name, str(number)) for number in range(games))
        print(f"{name}: {seconds:.1f} s", flush=True)
        longest = max(longest, seconds)
    return longest <= LIMIT


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:])) else 1)
