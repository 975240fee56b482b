"""The computer's processor time for a group's turn in the largest battles: 200 pieces in contact on 100 × 100 hexes.

Each level plays the round's opening and one turn of each side. The time to choose its orders is given apart from the
time that the rules take to carry them out, which would be the same for a person.
"""

import argparse
import time
from collections import Counter
from itertools import count, cycle
from typing import NamedTuple

import rules.catalog  # noqa: F401
from bot.app.workers import tune_collector
from rules.battles import scenario_file
from rules.battles.flow import computer_to_play, next_step
from rules.computer import budget
from rules.computer.matches import plays
from rules.computer.players import choose
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.models.state import MAX_PIECES
from rules.engine.running import perform
from rules.engine.viewing import view_of
from rules.map.hexes import MAX_SIZE, Hex

LEVELS = ("rookie", "veteran", "elite")
PROFILES = {
    "tactical": ("Hunter", "Jäger", "Grizzly", "Cheetah", "Hunter"),
    "stargrunt": ("Regular squad", "Regular squad", "Regular command squad", "Tank", "Regular squad"),
}
RANKS = 4


class Case(NamedTuple):
    game: str
    group: int = 5
    scale: float | None = None  # metres a hex
    units: int = MAX_PIECES // 2  # on each side
    race: bool = False  # by night, for each other's edge


CASES = {
    "gears": Case("tactical"),
    "gears-in-fifties": Case("tactical", group=50),
    "gears-one-group": Case("tactical", group=MAX_PIECES // 2),
    "gears-small-hexes": Case("tactical", scale=25),
    "gears-tiny-hexes": Case("tactical", scale=1),
    "gears-fewer": Case(
        "tactical", units=budget.CROWD_FOR_PLANS // 2, group=budget.USUAL_GROUP
    ),  # the most weighed whole
    "gears-racing": Case("tactical", race=True),
    "squads": Case("stargrunt"),
    "squads-racing": Case("stargrunt", race=True),
    "squads-small-hexes": Case("stargrunt", scale=4),
    "squads-tiny-hexes": Case("stargrunt", scale=1),
}


def ranks(case, side, front_row, rearward):
    for number, profile in zip(range(case.units), cycle(PROFILES[case.game])):
        rank, file = divmod(number, case.units // RANKS)
        place, facing = Hex(25 + 2 * file, front_row + rearward * rank), "N" if rearward > 0 else "S"
        piece = {"side": side, "profile": profile, "hex": str(place), "facing": facing}
        yield piece | ({"group": f"{side} {number // case.group}"} if case.game == "tactical" else {})


def ground():
    """Open enough for everybody to see dozens of enemies."""
    rows = (("wrc"[x % 3] if (7 * x + 13 * y) % 11 == 0 else "." for x in range(MAX_SIZE)) for y in range(MAX_SIZE))
    return "\n".join(map("".join, rows))


def battle(case):
    """The table as the battle begins, with as many objectives as one can have."""
    objectives = [str(Hex(28 + 4 * number, 50)) for number in range(12)]
    document = {
        "name": "Crowd",
        "game": case.game,
        "map": {"terrain": ground()} | ({"scale": case.scale} if case.scale else {}),
        "piece": [*ranks(case, "North", 47, -1), *ranks(case, "South", 53, 1)],
        "goal": [{"kind": "hold", "hexes": objectives}, {"kind": "destroy", "points": 12}],
    }
    if case.race:
        exits = [{"kind": "exit", "side": side, "edge": edge} for side, edge in (("North", "S"), ("South", "N"))]
        document |= {"goal": exits, "settings": {"night": "on"}}
    return next(plays(scenario_file.read_table(document, ""), ("rookie", "rookie"), "")).outcome.table


def turns(table, level):
    """The opening's and then each turn's count of orders, and seconds of choosing and of carrying out."""
    spent, group = Counter(), ()
    for origin in map(str, count()):
        start = time.process_time()
        if not (step := next_step(table)):
            actor, _ = computer_to_play(table)
            step = actor, choose(level, view_of(table, actor.id), origin)
        chosen = time.process_time()
        table = perform(step[1], ActionContext(table, step[0], origin, SeededDice(b"", b"", origin))).table
        if table.turns.group != group:
            yield spent
            spent, group = Counter(), table.turns.group
        spent.update(orders=1, choosing=chosen - start, playing=time.process_time() - chosen)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    parser.add_argument("--level", choices=LEVELS, action="append")
    parser.add_argument("--turns", type=int, default=2)
    options = parser.parse_args()
    tune_collector()
    for name in options.cases:
        table = battle(CASES[name])
        for level in options.level or LEVELS:
            for number, spent in zip(range(1 + options.turns), turns(table, level), strict=False):
                print(
                    f"{name}, {level}, {f'turn {number}' if number else 'opening'}: {spent['orders']} orders, "
                    f"{spent['choosing']:.1f} s to choose and {spent['playing']:.1f} s to carry out",
                    flush=True,
                )


if __name__ == "__main__":
    main()
