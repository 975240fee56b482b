"""How often a game between veterans uses each of the sources' rules, in each stock scenario, as the manual's table."""

import argparse
from collections import Counter

import rules.catalog  # noqa: F401
from rules.actions.chips import ChipsMoved
from rules.battles.stock import stock_scenario, summaries
from rules.computer.matches import steps
from rules.engine.events import Event, parts
from rules.engine.payments import ChipsPaid
from rules.engine.state import Table
from rules.heavy_gear.command.leaders import Succession
from rules.heavy_gear.command.points import PointsPaid
from rules.heavy_gear.command.spending import PointsGenerated, PointsUsed
from rules.heavy_gear.electronics.ecm import Jamming
from rules.heavy_gear.electronics.tag import Tagging
from rules.heavy_gear.saturation.saturate import Saturated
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


def uses(scenario, seed):
    counts = Counter()
    for outcome in steps(scenario, ("veteran", "veteran"), seed):
        for event in {id(event): event for event in events_in([outcome.result, outcome.events])}.values():
            counts.update(rule for rule, (kind, counted) in RULES.items() if isinstance(event, kind) and counted(event))
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(summaries()))
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--chips", action="store_true", help="turn chips on in every scenario")
    options = parser.parse_args()
    totals = {name: Counter() for name in options.scenarios}
    for name, total in totals.items():
        for seed in map(str, range(options.games)):
            scenario = stock_scenario(name, seed)
            total += uses(scenario.but(settings=scenario.settings | ({"chips": "on"} if options.chips else {})), seed)
    print("| In a game |", " | ".join(f"`{name}`" for name in totals), "|")
    print("|---" * (len(totals) + 1) + "|")
    for rule in RULES:
        print(f"| {rule} |", " | ".join(f"{total[rule] / options.games:.2g}" for total in totals.values()), "|")


if __name__ == "__main__":
    main()
