"""Whether a campaign runs away: how often, between veterans, the winner of its first game wins each later one.

They play `skirmish` with picked forces, change sides each game and refit in one tap. A campaign that begins with a draw
is left out. The aim is at most 60 wins in 100 by the fifth game.
"""

import argparse
from collections import Counter, deque
from statistics import fmean

import rules.catalog  # noqa: F401
from rules.computer.comparing.intervals import share_interval
from rules.computer.matches import plays
from rules.engine.models.battle import Fixture
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.state import Table
from rules.house_rules.layers import layered, one_change
from rules.leagues.fielding import battlefield, enlisted, with_scenarios
from rules.leagues.league import Terms
from rules.leagues.reports import Report
from rules.roster.forces import total

GAMES = 5
FIXTURE = Fixture(league=0, title="Benchmark", campaign=True)


def campaign(terms, seed):
    """Each game's outcome for the first player, with the points that the two fielded. They change sides every game."""
    rules, forces = terms.table.rules, [enlisted(terms, None, f"{seed} {player}") for player in range(2)]
    for number in range(1, GAMES + 1):
        order = (0, 1) if number % 2 else (1, 0)
        scenario, marching = battlefield(
            terms, number, [forces[it].refitted(rules) for it in order], f"{seed} {number}"
        )
        [last] = deque(plays(scenario, ("veteran", "veteran"), f"{seed} {number}", fixture=FIXTURE), maxlen=1)
        report = Report.of(last.outcome.result)
        for player, force, fates, outcome in zip(order, marching, report.fates, report.result.outcomes, strict=True):
            forces[player] = force.after_battle(rules, f"Game {number}", fates).supplied(terms, outcome)
        fielded = [total(rules, scenario.forces[scenario.sides[place]].pieces) for place in order]
        yield report.result.outcomes[order[0]], fielded


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenario", nargs="?", default="skirmish")
    parser.add_argument("--points", type=int, default=1500)
    parser.add_argument("--campaigns", type=int, default=100)
    parser.add_argument("--seed", default="campaign")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE")
    options, rules = parser.parse_args(), STOCK_RULES
    for change in options.set:
        rules = layered(rules, one_change(*change.split("=")))
    terms = Terms(scenarios=(), points=options.points, clock=0, campaign=True, table=Table(rules=rules))
    terms = with_scenarios(terms, options.scenario, "")
    outcomes, points = [Counter() for _ in range(GAMES)], [[] for _ in range(GAMES)]
    for seed in range(options.campaigns):
        games = list(campaign(terms, f"{options.seed} {seed}"))
        if (first := games[0][0]) != "draw":
            for number, (outcome, fielded) in enumerate(games):
                outcomes[number]["draw" if outcome == "draw" else "win" if outcome == first else "loss"] += 1
                points[number].append(fielded if first == "win" else fielded[::-1])
    print("| Game | The first game's winner wins | 95% interval | Draws | It fields | The other fields |")
    print("|---" * 6 + "|")
    for number, (tally, fielded) in enumerate(zip(outcomes, points, strict=True), 1):
        (low, high), means = share_interval(tally["win"], tally.total()), map(fmean, zip(*fielded, strict=True))
        wins = f"{tally['win']} of {tally.total()}, {tally['win'] / tally.total():.0%}"
        cells = [number, wins, f"{low:.0%} to {high:.0%}", tally["draw"], *(f"{mean:,.0f}" for mean in means)]
        print("|", " | ".join(map(str, cells)), "|")


if __name__ == "__main__":
    main()
