"""The elite against the veteran, on generated land and forces, with goals that its weights were not set on.

The weights were set on objectives along the middle line, and on one side's run for the far edge. Here each pair
of games draws its size, length and mission. Both games of a pair have the same land and forces, and the players swap
sides. It also gives the processor time of a combat group's turn.
"""

import argparse
import random
import time
from collections import Counter
from functools import partial
from itertools import groupby

import data
import rules.catalog  # noqa: F401
from bot.cli.games import play_all
from rules.battles import scenario_file, skirmish
from rules.computer.comparing.intervals import share_interval
from rules.computer.matches import plays
from rules.map.draft import Draft
from rules.map.generating import generate
from rules.map.terrain import WATERS, Terrain

GAMES = {"tactical": "Heavy Gear", "stargrunt": "Stargrunt"}


def scattered(sites):
    """Four objectives of two values, off the middle line, and a little for the enemy's losses."""
    holds = ({"kind": "hold", "hexes": pair, "points": points} for pair, points in zip(sites, (1, 2), strict=True))
    return [*holds, {"kind": "destroy", "points": 2}]


def attrition(sites):
    return [{"kind": "destroy", "points": 10}, {"kind": "hold", "hexes": sites[0]}]


def raid(sites):
    """Each side scores every round for a hex in the other's half."""
    raids = ({"side": side, "hexes": [site]} for side, site in zip(("South", "North"), sites[0], strict=True))
    return [*({"kind": "hold", "each-round": True} | it for it in raids), {"kind": "survive", "points": 4}]


def crossing(sites):
    """Both sides must get off by the other's edge."""
    exits = ({"side": side, "edge": edge} for side, edge in (("North", "E"), ("South", "W")))
    return [*({"kind": "exit", "points": 6} | it for it in exits), {"kind": "destroy", "points": 6}]


MISSIONS = scattered, attrition, raid, crossing


def twin_sites(land, seed, dice):
    """Two pairs of dry hexes, each pair half a turn apart, the western one first."""
    hex_map, draft = (
        generate(land["land"], seed, land["width"], land["height"]),
        Draft(land["width"], land["height"], ""),
    )
    dry = {place for place in draft.hexes if hex_map.terrain_at(place) not in {*WATERS, Terrain.IMPASSABLE}}
    western = [it for it in sorted(dry) if draft.twin(it) in dry and 2 <= draft.centre.column - it.column <= 4]
    return [[str(site), str(draft.twin(site))] for site in dice.sample(western, 2)]


def scenario(game, mission, seed):
    dice, stock = random.Random(seed), data.load("scenarios/skirmish")
    made = skirmish.generated(stock["generated"], stock["forces"], seed, dice.randrange(1500, 3001, 250))
    document = {"name": "Trial", "game": game, "rounds": dice.randint(5, 8), "edges": stock["edges"]}
    document |= {"map": made["map"], "forces": made["forces"], "goal": mission(twin_sites(made["map"], seed, dice))}
    return scenario_file.read_table(document | ({"armies": stock["armies"]} if game == "tactical" else {}), seed)


def play(game, seed, number):
    """The mission's name, whether the elite won (None for a draw), and the seconds of each of its groups' turns."""
    pair, place = divmod(number, 2)
    mission = MISSIONS[pair % len(MISSIONS)]
    battle, levels = scenario(game, mission, f"{seed} {pair}"), ("elite", "veteran")[:: -1 if place else 1]
    steps, last = [], time.process_time()
    for step in plays(battle, levels, f"{seed} {number}"):
        table, now = step.outcome.table, time.process_time()
        steps.append(((table.round, table.turns.side, table.turns.group), now - last))
        last = now
    turns = groupby(steps, key=lambda step: step[0])
    seconds = [sum(spent for _, spent in turn) for (_, side, _), turn in turns if side == battle.sides[place]]
    winner = step.outcome.result.winner
    return mission.__name__, winner and winner == battle.sides[place], seconds


def report(name, results):
    decided = [won for _, won, _ in results if won is not None]
    low, high = share_interval(sum(decided), len(decided))
    print(f"{name}: the elite won {sum(decided)} of {len(decided)} decided games ({low:.0%} to {high:.0%})")
    tally = Counter((mission, won) for mission, won, _ in results)
    for mission in (each.__name__ for each in MISSIONS):
        print(f"    {mission}: won {tally[mission, True]}, lost {tally[mission, False]}, drew {tally[mission, None]}")
    seconds = sorted(turn for _, _, turns in results for turn in turns)
    print(f"    a group's turn: median {seconds[len(seconds) // 2]:.2f} s, longest {seconds[-1]:.2f} s", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", default="manual")
    options = parser.parse_args()
    for game in options.game or GAMES:
        report(GAMES[game], play_all(partial(play, game, options.seed), options.games))


if __name__ == "__main__":
    main()
