"""Fits the weights of data/prices.toml to games between veterans, and measures the prices on other forces.

python -m tests.benchmarks.prices fit|even|quarter|exploits tactical|stargrunt [pairings] [games]
"""

import argparse
import json
from math import exp, log, sqrt
from pathlib import Path
from random import Random
from statistics import mean, variance

import data
import rules.catalog  # noqa: F401
from bot.app.workers import tune_collector
from rules.battles import scenario_file, skirmish
from rules.battles.scenario import Brought
from rules.computer.comparing.intervals import share_interval
from rules.computer.matches import play_out
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import STOCK_RULES as RULES
from rules.heavy_gear.prices.anchors import PriceList
from rules.roster import forces, picking
from rules.roster.building import build_pieces
from rules.roster.rows import Place, RosterRow

POINTS = 1500
MOST_IN_A_FIT = 10  # pieces
PRIOR = {"offence": 0.5, "toughness": 0.5, "mobility": 0.3, "poor_crew": 0.5, "good_crew": 0.5, "quality": 0.5}
DOUBT = 0.25  # the standard deviation of each weight's prior, which is Lanchester's square law
# What a force for fitting may have in place of a stock value.
EDITS = {
    "tactical": {
        "vehicle": {
            "armor": (8, 12, 22, 30),
            "maneuver": (-1, 1, 2),
            "fire control": (-1, 1, 2),
            "weapons": ("LAC", "HAC", "MAC, bazooka", "ATM, MAC", "railgun", "MRP/36"),
            "ground combat": (3, 9),
        },
        "infantry": {
            "armor": ("none", "heavy flak"),
            "weapons": ("assault rifle", "machine gun", "anti-Gear rifle", "assault rifle, 4x rocket"),
        },
    },
    "stargrunt": {
        "squad": {
            "figures": (1, 2, 3, 4, 12),
            "support": ("none", "gauss SAW, gauss SAW", "rocket"),
            "body armor": ("battledress", "heavy power"),
        },
        "afv": {"armor": (1, 2, 4), "weapon class": (1, 2, 4), "fire control": (6, 10)},
    },
}
# What a competitive player might try. Each force is as many of the design as fit, and is filled with stock.
EXPLOITS = {
    "tactical": {
        "all armor": {"profile": "Hunter", "armor": 30},
        "a swarm of rookies": {"profile": "Hunter", "crew": "Rookie"},
        "one ace": {"profile": "Jaguar", "crew": "Elite"},
        "glass cannons": {"profile": "Hunter", "armor": 1, "weapons": "railgun"},
        "stripped hulls": {"profile": "Hunter", "crew": "Rookie", "armor": 1, "weapons": "MAC", "sensor range": 1},
        "a rookie in a fortress": {"profile": "Hunter", "crew": "Rookie", "armor": 40, "fire control": 3},
        "heavy weapons squads": {"profile": "Heavy weapons squad"},
        "rifle squads": {"profile": "Infantry squad", "crew": "Rookie"},
        "Command Gears": {"profile": "Command Gear"},
        "Jaguars": {"profile": "Jaguar"},
        "assault tanks": {"profile": "Assault tank"},
        "too few rounds for a burst": {"profile": "Hunter", "weapons": "cannon (dm 25, range 3, rof 1, ammo 9)"},
        "guns that can't miss": {
            "profile": "Hunter",
            "crew": "Rookie",
            "armor": 1,
            "fire control": 10,
            "weapons": "cannon (dm 20, range 3)",
        },
        "any hit kills": {"profile": "Hunter", "crew": "Rookie", "armor": 1, "weapons": "cannon (dm 99, range 3)"},
        "an untouchable": {"profile": "Hunter", "armor": 1, "maneuver": 6},
        "dodgers": {"profile": "Hunter", "armor": 5, "maneuver": 3, "weapons": "MAC"},
    },
    "stargrunt": {
        "all armor": {"profile": "Regular tank"},
        "a swarm of rookies": {"profile": "Untrained squad"},
        "one ace": {"profile": "Elite power armor", "figures": 10, "body armor": "heavy power"},
        "gun teams": {"profile": "Regular squad", "figures": 3, "support": "gauss SAW, gauss SAW"},
        "lone figures": {"profile": "Green squad", "figures": 1, "support": "rocket", "motivation": "low"},
        "bare rifles": {"profile": "Untrained squad", "figures": 2, "support": "none", "body armor": "battledress"},
        "armored cars": {"profile": "Green APC", "armor": 5, "size": 1},
        "snipers": {"profile": "Regular sniper"},
        "heavy missiles": {"profile": "Regular missile team", "missile": "heavy", "guidance": "superior"},
    },
}


def design(values):
    [recruit] = build_pieces(RULES, [RosterRow(Place("Design", "key"), {k: str(v) for k, v in values.items()})])
    return recruit.piece


def copies(piece, points, pieces=()):
    """With as many more of the piece as fit."""
    while len(pieces) < forces.MAX_PIECES and forces.total(RULES, more := forces.with_another(pieces, piece)) <= points:
        pieces = more
    return pieces


def varied(game, random):
    """A force for fitting: of one design, which is often not stock, and of no exact size."""
    outfitter = forces.outfitter(game)
    while True:
        base = random.choice(outfitter.on_offer(RULES))
        edits = EDITS[game].get(base.kind, {})
        names = random.sample(sorted(edits), min(len(edits), random.choice((0, 0, 1, 2))))
        chosen = {name: random.choice(edits[name]) for name in names}
        levels = list(outfitter.levels(RULES, design({"profile": base.name} | chosen)).values())
        usual = next(index for index, it in enumerate(outfitter.levels(RULES, base).values()) if it == base)
        piece = levels[max(0, min(len(levels) - 1, usual + random.choice((-1, -1, 0, 0, 0, 1, 1, 2))))]
        pieces = copies(piece.but(name=piece.profile), POINTS * random.uniform(0.8, 1.4))
        if pieces and len(pieces) <= MOST_IN_A_FIT:
            return pieces


def themed(game, points, random, having=()):
    """A force for measuring: of two or three stock profiles, with those in `having`, and within 3% of the points."""
    army = forces.outfitter(game).values["picked"]["army"]
    while True:
        theme = {name: army[name] for name in random.sample(sorted(army), random.choice((2, 3)))}
        picks = picking.picks(RULES, game, points, str(random.random()), theme)
        if sum(pick.price for pick in picks) >= 0.97 * points and set(having) <= {pick.profile for pick in picks}:
            return picking.with_picks(RULES, game, (), picks)


def score(game, one, other, seed, number):
    """1 if the first force wins, and a half for a draw. Each map is played twice, once from either side."""
    document, outfitter = data.load("scenarios/skirmish"), forces.outfitter(game)
    keys = {"game": game, "rounds": document["rounds"], "edges": document["edges"]}
    ground = f"{seed} {number // 2}"
    try:
        keys |= skirmish.generated(document["generated"], document["forces"], ground, POINTS)
        scenario = scenario_file.read_table(keys, ground)
    except Refusal:  # its edge is barred to vehicles
        return score(game, one, other, f"{seed} again", number)
    sides = scenario.sides[:: -1 if number % 2 else 1]
    fielded = {
        side: Brought(points=POINTS, pieces=[it.but(piece=outfitter.fielded(RULES, it.piece)) for it in pieces])
        for side, pieces in zip(sides, (one, other), strict=True)
    }
    scenario = scenario.but(forces={side: fielded[side] for side in scenario.sides})
    winner = play_out(scenario, ("veteran", "veteran"), f"{seed} {number}").winner
    return 0.5 if winner is None else float(winner == sides[0])


def in_words(pieces):
    level = forces.outfitter("stargrunt" if hasattr(pieces[0].piece, "quality") else "tactical").level_noun
    names = [f"{getattr(it.piece, level, '')[:1] * (level == 'crew')} {it.piece.profile}".strip() for it in pieces]
    return ", ".join(f"{names.count(name)} {name}" for name in dict.fromkeys(names))


def summed(scores):
    low, high = share_interval(round(sum(scores)), len(scores))
    return f"{mean(scores):.0%} of {len(scores)} games ({low:.0%} to {high:.0%})"


def fit(game, pairings, games, keep=None):
    """One game for each of many pairings. With `keep`, that file's games are added to, and all are used."""
    played = [json.loads(line) for line in keep.read_text().splitlines()] if keep and keep.exists() else []
    for number in range(len(played), pairings):
        random = Random(f"fit {number}")
        pair = varied(game, random), varied(game, random)
        rosters = [forces.SavedForce(name="fit").holding(RULES, pieces).roster for pieces in pair]
        played.append([*rosters, score(game, *pair, f"fit {number}", number)])
        if keep:
            keep.write_text("".join(f"{json.dumps(each)}\n" for each in played))
    cases = [([forces.SavedForce(name="fit", roster=it).pieces(RULES) for it in pair], won) for *pair, won in played]
    kind = type(forces.outfitter(game))

    def misfit(weights):
        """The negative log likelihood, where the odds of winning are a power of the ratio of prices."""
        outfitter = kind(weights)
        outfitter.price_list = lambda kind, crew: PriceList([])  # so that stock pieces test the formula too
        total = sum((weights[name] - PRIOR.get(name, 0)) ** 2 for name in outfitter.values["weights"]) / (2 * DOUBT**2)
        for pair, won in cases:
            one, other = (len(pieces) * outfitter.price(RULES, pieces[0].piece) for pieces in pair)
            chance = 1 / (1 + exp(-weights["power"] * log(one / other)))
            total -= won * log(chance) + (1 - won) * log(1 - chance)
        return total

    best = {**forces.outfitter(game).weights, "power": 3.0}
    least = misfit(best)
    for step in (0.08, 0.08, 0.08, 0.04, 0.04, 0.02):
        for name in best:
            for way in (1, -1):
                tried = best | {name: best[name] + way * step * (8 if name == "power" else 1)}
                if (found := misfit(tried)) < least:
                    best, least = tried, found
                    break
    print(f"{len(cases)} games; misfit {least:.1f}, where a coin's is {len(cases) * log(2):.1f}")
    print("\n".join(f"{name} = {weight:.2f}" for name, weight in best.items()))


def even(game, pairings, games, having=()):
    """Pairings of equal points. Part of their spread is only luck, which is taken out to give the true spread."""
    shares = []
    for number in range(pairings):
        wanted = [having[number % len(having)]] if having else []
        random = Random(seed := " ".join(["even", str(number), *wanted]))
        pair = themed(game, POINTS, random, wanted), themed(game, POINTS, random)
        shares.append(mean(score(game, *pair, seed, each) for each in range(games)))
        print(f"{shares[-1]:4.0%}  {in_words(pair[0])} against {in_words(pair[1])}", flush=True)
    luck = mean(share * (1 - share) for share in shares) / (games - 1)
    spread = sqrt(max(0, variance(shares, 0.5) * (pairings - 1) / pairings - luck))
    print(f"{sum(0.3 <= share <= 0.7 for share in shares)} of {pairings} from 30 to 70%, in {games} games each")
    print(f"Their true shares lie about {spread:.0%} either side of even, as a standard deviation")


def quarter(game, pairings, games):
    scores = []
    for number in range(pairings):
        random = Random(f"quarter {number}")
        pair = themed(game, round(1.25 * POINTS), random), themed(game, POINTS, random)
        scores += [score(game, *pair, f"quarter {number}", each) for each in range(games)]
        print(f"With a quarter more points, so far: {summed(scores)}", flush=True)


def exploits(game, pairings, games, only=""):
    """Each against several ordinary forces of its own price."""
    for name in (name for name in EXPLOITS[game] if only in name):
        piece = design(EXPLOITS[game][name])
        force = copies(piece, POINTS) or forces.with_another((), piece)
        force, scores = picking.filled(RULES, game, POINTS, force, name), []
        for number in range(pairings):
            rival = themed(game, forces.total(RULES, force), Random(f"exploit {name} {number}"))
            scores += [score(game, force, rival, f"exploit {name} {number}", each) for each in range(games)]
        print(f"{name} ({in_words(force)}; {forces.total(RULES, force):,} points): {summed(scores)}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (fit, even, quarter, exploits)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("game", choices=EDITS)
    parser.add_argument("pairings", type=int, nargs="?", default=12)
    parser.add_argument("games", type=int, nargs="?", default=2)
    parser.add_argument("--keep", type=Path, default=argparse.SUPPRESS, help="for fit: a file of games to add to")
    parser.add_argument("--only", default=argparse.SUPPRESS, help="for exploits: a part of the name of one")
    parser.add_argument(
        "--having", nargs="+", default=argparse.SUPPRESS, help="for even: profiles that the first force has, in turn"
    )
    options = vars(parser.parse_args())
    tune_collector()
    parts[options.pop("part")](**options)
