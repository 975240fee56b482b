"""What planning costs: the veteran planning each round blind, against the veteran taking its turns. Sides alternate.

python -m tests.benchmarks.planning [GAMES] [SCENARIO ...]
"""

import sys
from collections import Counter
from unittest.mock import patch

import rules.catalog  # noqa: F401
from rules.battles.plans.draft import sealed_plan
from rules.battles.stock import stock_scenario
from rules.computer import matches, players
from rules.computer.comparing.intervals import share_interval

GAMES, SCENARIOS = 20, ("patrol", "firefight")


def play(name, number):
    """Whether the planner won, or None for a draw. It plans at its first decision of each round, and doesn't wait."""
    scenario = stock_scenario(name, str(number // 2))
    planner = scenario.sides[number % 2]

    def choose(level, view, seed):
        plans = view.round and view.battle.side_of(view.viewer) == planner and not sealed_plan(view)
        return players.planned_by(level, view, seed) if plans else players.choose(level, view, seed)

    with patch.object(matches, "choose", choose):
        winner = matches.play_out(scenario, ("veteran", "veteran"), f"planning {number // 2}").winner
    return winner and winner == planner


def main(games, names):
    for name in names:
        results = Counter(play(name, number) for number in range(games))
        won, decided = results[True], results[True] + results[False]
        low, high = share_interval(won, decided)
        print(f"{name}: the planner won {won} of {decided} decided games ({low:.0%} to {high:.0%})")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES, sys.argv[2:] or SCENARIOS)
