"""Each kind of order that a panel offers in the stock battles, with the levels that give it.

Each level plays itself in every scenario. What is on offer is read from the panels of those games.
"""

import argparse
from collections import defaultdict
from itertools import product
from typing import get_args

import rules.catalog  # noqa: F401
from bot.app.workers import tune_collector
from rules.battles.stock import stock_scenario, summaries
from rules.computer.matches import plays
from rules.engine.models.battle import Level, is_computer
from rules.engine.orders.deferred import Defer
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.viewing import view_of

EVERY = 10  # orders, after which a panel is read
# Options that make an order a different kind of order.
OPTIONS = ("top", "hull_down", "evasive", "indirect", "location", "also", "speed", "spread", "combat", "roll", "leader")
CHOICES = ("use", "move", "jammer", "shell", "answer")


def kind(order):
    if isinstance(order, Defer):
        return kind(order.action)
    options = (name for name in OPTIONS if getattr(order, name, None))
    return " ".join([order.tag, *options, *(str(getattr(order, name)) for name in CHOICES if hasattr(order, name))])


def played(name, level, seed):
    """Each of the computer's own orders, with the view that it was given from."""
    for play in plays(stock_scenario(name, seed), (level, level), seed):
        if is_computer(play.actor.id) and not play.actor.automatic:
            yield play.order, view_of(play.outcome.before, play.actor.id)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=list(summaries()))
    parser.add_argument("--level", choices=get_args(Level), action="append")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--seed", default="manual")
    options = parser.parse_args()
    tune_collector()
    givers = defaultdict(set)
    for name, level, game in product(options.scenarios, options.level or get_args(Level), range(options.games)):
        for number, (order, view) in enumerate(played(name, level, f"{options.seed} {game}")):
            givers[kind(order)].add(level)
            listed = () if number % EVERY else Turn(view).orders()
            for offered, _ in with_plans(view, (each for each in listed if kind(each) not in givers)):
                givers[kind(offered)] = set()
    for each, levels in sorted(givers.items()):
        print(f"{each}: {', '.join(level for level in get_args(Level) if level in levels) or 'nobody'}")


if __name__ == "__main__":
    main()
