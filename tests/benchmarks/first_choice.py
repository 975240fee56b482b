"""How often a player who takes the first entry of each of a panel's menus beats the rookie. Sides alternate.

python -m tests.benchmarks.first_choice [GAMES] [SCENARIO ...]
"""

import sys
from collections import Counter
from unittest.mock import patch

from rules.battles.stock import stock_scenario
from rules.computer import matches, players
from rules.computer.comparing.intervals import share_interval
from tests.support.panels import FirstChoice

GAMES, SCENARIOS = 40, ("duel", "patrol", "roadblock", "firefight", "night-ambush")


def play(name, number):
    """The panel's player takes the veteran's seat."""
    person, scenario, seat = FirstChoice(), stock_scenario(name, str(number)), number % 2

    def choose(level, view, seed):
        return person.choose(view) if level == "veteran" else players.choose(level, view, seed)

    with patch.object(matches, "choose", choose):
        winner = matches.play_out(
            scenario, ("rookie", "veteran") if seat else ("veteran", "rookie"), str(number)
        ).winner
    return "drawn" if winner is None else "won" if winner == scenario.sides[seat] else "lost"


def main(games, names):
    for name in names:
        results = Counter(play(name, number) for number in range(games))
        low, high = share_interval(results["won"], games)
        tally = ", ".join(f"{results[result]} {result}" for result in ("won", "drawn", "lost"))
        print(f"{name}: {tally}; wins {low:.0%} to {high:.0%} at 95%", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES, sys.argv[2:] or SCENARIOS)
