"""Measures a fighter by the rules' own odds: the harm that it does to stock Gears, and the harm that it takes."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache, lru_cache, singledispatch
from math import log
from typing import Any, NamedTuple

import data
from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier, net
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.state import Table
from rules.engine.pieces import stock
from rules.heavy_gear.combat import prospects, shot
from rules.heavy_gear.combat.defence import defence
from rules.heavy_gear.combat.prospects import Pool
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.infantry.squad import Infantry
from rules.heavy_gear.models.fighter import Fighter, Harms, Weapon
from rules.heavy_gear.models.vehicle import Vehicle

VALUES: Mapping[str, Any] = data.load("prices")["tactical"]
MOST_ACTIONS = 4


class Measures(NamedTuple):
    """All of a fighter that its price depends on."""

    offence: float  # the share of an enemy that it puts out of action in a round
    harm: float  # the share of it that an enemy does
    armor: float
    speed: float  # hexes
    kit: float  # the logarithm of what its equipment multiplies its price by


@cache
def yardstick(name: str) -> Fighter:
    """A stock piece as it is under the stock rules, so that a house rule moves only what is measured."""
    return stock.profiles(STOCK_RULES, Fighter)[name]


@singledispatch
def measures(piece: Fighter, table: Table) -> Measures:
    """Of a piece on a proving ground. A kind that fights by other rules registers its own."""
    return Measures(offence(table, piece), harm(table, piece), 0, 0, 0)


@measures.register
def _of_vehicle(piece: Vehicle, table: Table) -> Measures:
    modes = piece.walk, piece.ground
    combat = max(mode.combat for mode in modes)
    # Legs are what get it over bad ground, and top speed is of little use under fire.
    speed = 0.6 * combat + 0.3 * piece.walk.combat + 0.05 * max(mode.top for mode in modes)
    armor = piece.armor + VALUES["from_the_front"] * piece.front_armor
    return Measures(offence(table, piece), harm(table, piece), armor, speed, kit(piece))


@measures.register
def _of_squad(piece: Infantry, table: Table) -> Measures:
    """Each kind of weapon fires in the same action, at a rate that grows with its bearers."""
    rules = rules_of(table)
    volleys = (piece.but(weapons=[piece.readied(rules, weapon)]) for weapon in piece.weapons if piece.bearers(weapon))
    return Measures(sum(offence(table, each) for each in volleys), harm(table, piece), 0, VALUES["on_foot"], kit(piece))


def kit(piece: Fighter) -> float:
    standard, added = yardstick(VALUES["standard"]), 0.0
    for name, rate in VALUES["kit"].items():
        above = (getattr(piece, name, 0) or 0) - (getattr(standard, name) or 0) - rate.get("free", 0)
        added += max(0, min(above, rate["most"])) * log(1 + rate["each"])
    return added


def offence(table: Table, piece: Fighter) -> float:
    targets = VALUES["targets"]
    return _mean({name: _fire(table, piece, _moving(yardstick(name), "combat")) for name in targets}, targets)


def harm(table: Table, piece: Fighter) -> float:
    """At several speeds, as Maneuver may count at one and not at another."""
    firers, paces = VALUES["firers"], VALUES["paces"]

    def at(pace: str) -> float:
        return _mean({name: _fire(table, yardstick(name), _moving(piece, pace)) for name in firers}, firers)

    return _mean({pace: at(pace) for pace in paces}, paces)


def _moving(piece: Fighter, pace: str) -> Fighter:
    if not isinstance(piece, Vehicle):
        return piece
    combat = max(VALUES["slowest"], piece.walk.combat, piece.ground.combat)
    return piece.at_speed({"still": 0, "half": combat // 2, "combat": combat}[pace])


def _mean(values: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return sum(values[name] * weight for name, weight in weights.items()) / sum(weights.values())


def _fire(table: Table, firer: Fighter, target: Fighter) -> float:
    """The share of the target that a round's fire takes, over all ranges, with the best weapons used up first."""
    guns, total = list(_guns(table, firer, target)), 0.0
    for hexes, weight in enumerate(VALUES["ranges"]):
        left = VALUES["shots"]
        for share, bursts in sorted(((shares[hexes], bursts) for shares, bursts in guns), reverse=True):
            total += weight * share * min(left, bursts)
            left -= min(left, bursts)
    return float(total / sum(VALUES["ranges"]) / VALUES["shots"])


def _guns(table: Table, firer: Fighter, target: Fighter) -> Iterator[tuple[list[float], int]]:
    """For each weapon and rate of fire, the share that a burst takes at each range, and how many it has."""
    rules, front = rules_of(table), VALUES["from_the_front"]
    speed, dodge = Modifier(rules.speed_attack["combat speed"], "combat speed"), defence(table, target, cover="none")
    against = (dodge.level, net(dodge.modifiers)) if dodge else None
    harms = [(share, target.harms(rules, "torso", frontal=side)) for share, side in ((front, True), (1 - front, False))]
    for weapon in firer.weapons:
        traits = _traits(firer, weapon)
        for burst, bursts in _bursts(rules, firer, weapon):
            gun, by_band, shares = shot.gun(table, firer, (weapon, burst), target), dict[object, float]({None: 0}), []
            for hexes in range(len(VALUES["ranges"])):
                if (reach := gun.ranging.reach(hexes * rules.hex.metres)) and reach not in by_band:
                    roll = gun.handling.roll(reach, speed, *gun.circumstances)
                    attack, haste = (roll.level, net(roll.modifiers)), rules.attack.extra_action
                    by_band[reach] = sum(part * _share(attack, against, gun.hit, it, haste) for part, it in harms)
                shares.append(by_band[reach] * traits)
            yield shares, bursts


def _bursts(rules: HeavyGearRules, firer: Fighter, weapon: Weapon) -> Iterator[tuple[shot.Burst, int]]:
    """Each rate of fire, with how often there is ammunition for it, down to one that lasts a whole battle."""
    for rof in range(weapon.rof, -1, -1):
        with suppress(Refusal):  # it has too little ammunition
            burst = shot.burst(rules, firer, weapon, rof)
            bursts = VALUES["shots"] if weapon.ammo is None else weapon.ammo // burst.shots
            if burst.rof == rof:
                yield burst, bursts
                if bursts >= VALUES["shots"]:
                    return


@lru_cache(maxsize=4096)
def _share(attack: Pool, against: Pool | None, hit: Blow, harms: Harms, haste: int) -> float:
    """With as many actions as pay. Each one's penalty counts twice, as it weakens the firer's defence too."""
    best, (dice, modifier) = 0.0, attack
    for extra in range(MOST_ACTIONS):
        share = (1 + extra) * prospects.expected((dice, modifier - 2 * extra * haste), against, hit, harms).share
        if share <= best:
            break
        best = share
    return best


def _traits(firer: Fighter, weapon: Weapon) -> float:
    has = vars(weapon) | {"turret": weapon.arc == "turret", "area": 0 if weapon.area is None else weapon.area + 1}
    has["reach"] = max(0, weapon.range - VALUES["usual_range"]) * firer.vehicle_scale
    has["weight"] = max(0, min(weapon.dm, VALUES["deadly_damage"]) - VALUES["usual_damage"]) * firer.vehicle_scale
    return float(1 + sum(share * has[trait] for trait, share in VALUES["traits"].items()))
