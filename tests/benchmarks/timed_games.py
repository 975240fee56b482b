"""Milliseconds of processor time for a game between veterans and for its orders, as JSON, for `against_release`.

It runs on whichever source is on the path, the release's included.
"""

import gc
import json
import time
from copy import copy
from statistics import mean

import rules.catalog  # noqa: F401
from rules.battles.stock import stock_scenario
from rules.computer import matches
from rules.dice.source import SeededDice
from rules.engine import running

SEEDS = "1234"


def milliseconds(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return 1000 * (time.process_time() - start)


def play(seed):
    matches.play_out(stock_scenario("patrol", seed), ("veteran", "veteran"), seed)


def main():
    gc.freeze()  # as in the bot's workers and in `adjutant simulate`, and alike for both sources
    gc.set_threshold(5000, 3, 5)
    orders, figures = [], {}

    def noted(request, ctx):
        if ctx.table.round:
            # A copy remembers nothing that the game has asked of the table, so all that can be freed as in real play.
            orders.append((request, type(ctx), copy(ctx.table), ctx.actor, ctx.origin))
        return running.perform(request, ctx)

    matches.perform = noted
    figures["game"] = mean(milliseconds(play, seed) for seed in SEEDS)
    figures["perform"] = mean(
        milliseconds(running.perform, order, context(copy(table), actor, origin, dice(origin)))
        for order, context, table, actor, origin in orders
    )
    if hasattr(running, "step"):
        figures["step"] = mean(
            milliseconds(running.step, copy(table), order, actor, dice(origin), origin)
            for order, _, table, actor, origin in orders
        )
    print(json.dumps(figures))


def dice(origin):
    seed = origin.split()[0].encode()
    return SeededDice(seed, seed, origin)


if __name__ == "__main__":
    main()
