"""How often a game between veterans uses each of the sources' rules, and who wins, in each stock scenario.

It plays the same games as `adjutant simulate` with that seed, and gives each mean with its 95% interval.
"""

import argparse
from collections import Counter
from math import sqrt
from statistics import fmean, stdev

import rules.catalog  # noqa: F401
from bot.app.workers import tune_collector
from rules.actions.chips import ChipsMoved
from rules.battles.stock import summaries
from rules.computer.comparing.intervals import share_interval
from rules.computer.comparing.replaying import parts
from rules.computer.comparing.trials import Trial, change
from rules.computer.matches import steps
from rules.engine.events import Event
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.state import Table
from rules.engine.payments import ChipsPaid
from rules.heavy_gear.command.leaders import Succession
from rules.heavy_gear.command.points import PointsPaid
from rules.heavy_gear.command.spending import PointsGenerated, PointsUsed
from rules.heavy_gear.electronics.ecm import Jamming
from rules.heavy_gear.electronics.tag import Tagging
from rules.heavy_gear.saturation.saturate import Saturated
from rules.heavy_gear.support.calling import SupportCalled
from rules.heavy_gear.turn.bidding import Bid
from rules.stargrunt.combat.assault import Assaulted
from rules.stargrunt.combat.breach import Breached
from rules.stargrunt.combat.overrun import Overran
from rules.stargrunt.morale.trials import LeaderReplaced


def every(event):
    return True


# Each row's event, and which of those count.
RULES = {
    "Chips spent": (ChipsPaid | ChipsMoved, every),
    "Command points spent": (PointsPaid, every),
    "Leadership rolls": (Bid, lambda bid: bid.check is not None),
    "Leadership points generated": (PointsGenerated, every),
    "Pivots": (PointsUsed, lambda used: used.use == "pivot"),
    "Acting out of sequence": (PointsUsed, lambda used: used.use == "early"),
    "Bought actions": (PointsUsed, lambda used: used.use == "action"),
    "Saturation": (Saturated, every),
    "ECM": (Jamming, lambda jamming: jamming.jammer == "ecm" and jamming.move != "off"),
    "ECCM": (Jamming, lambda jamming: jamming.jammer == "eccm" and jamming.move != "off"),
    "Tags": (Tagging, every),
    "Calls for reserves": (SupportCalled, lambda called: called.mission is None),
    "Calls for fire": (SupportCalled, lambda called: called.mission is not None),
    "Overruns": (Overran, every),
    "Vehicle assaults": (Assaulted, every),
    "Breaches": (Breached, every),
    "Leader loss": (LeaderReplaced | Succession, every),
}


def events_in(value):
    """Some events are told only as part of another."""
    if isinstance(value, Event):
        yield value
    if not isinstance(value, Table):
        for part in parts(value):
            yield from events_in(part)


def uses(trial, game):
    """The counts of one game, which is the same as `adjutant simulate` plays, and whether the first side won."""
    counts, scenario = Counter(), trial.scenario_for(game)
    for outcome in steps(scenario, trial.levels(game), f"{trial.seed} {game}"):
        for event in {id(event): event for event in events_in([outcome.result, outcome.events])}.values():
            counts.update(rule for rule, (kind, counted) in RULES.items() if isinstance(event, kind) and counted(event))
    return counts, outcome.result.winner == scenario.sides[0]


def mean_of(counts):
    """With half the width of its 95% interval."""
    return f"{fmean(counts):.1f} ± {1.96 * stdev(counts) / sqrt(len(counts)):.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(summaries()))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--seed", default="manual")
    parser.add_argument("--chips", action="store_true", help="turn chips on in every scenario")
    options = parser.parse_args()
    tune_collector()
    for name in options.scenarios:
        trial = Trial(name, options.seed, over=change("chips", "on") if options.chips else STOCK_RULES)
        games, wins = zip(*(uses(trial, game) for game in range(options.games)), strict=True)
        low, high = share_interval(sum(wins), len(wins))
        print(f"{name}: the first side won {sum(wins)} of {len(wins)} ({low:.0%} to {high:.0%})")
        for rule in (rule for rule in RULES if any(counts[rule] for counts in games)):
            print(f"    {rule}: {mean_of([counts[rule] for counts in games])}", flush=True)


if __name__ == "__main__":
    main()
