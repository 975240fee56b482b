"""The veteran's processor time in five-a-side battles: for a whole game, and for one unit's activation."""

import time
from collections import defaultdict
from statistics import median, quantiles

from rules.battles.stock import stock_scenario
from rules.computer.matches import steps

SCENARIOS, GAMES = ("patrol", "night-ambush"), 3


def activations(name, seed):
    """Seconds for each. Whatever comes between two activations counts toward the later."""
    seconds, last = defaultdict(float), time.process_time()
    for outcome in steps(stock_scenario(name, seed), ("veteran", "veteran"), seed):
        now = time.process_time()
        seconds[outcome.before.round, len(outcome.before.turns.done)] += now - last
        last = now
    return list(seconds.values())


def main():
    for name in SCENARIOS:
        games = [activations(name, str(number)) for number in range(GAMES)]
        each = [seconds for game in games for seconds in game]
        print(
            f"{name}: a game takes {median(map(sum, games)):.1f} s; of {len(each)} activations, "
            f"95% take {quantiles(each, n=20)[-1]:.2f} s or less, and the longest {max(each):.2f}"
        )


if __name__ == "__main__":
    main()
