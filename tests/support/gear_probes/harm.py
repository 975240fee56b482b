"""Plays for the keys of wounds and damage."""

from rules.heavy_gear.damage.first_aid import AidCommand
from rules.heavy_gear.damage.healing import DealDamageCommand
from rules.heavy_gear.damage.resting import RestCommand
from rules.heavy_gear.models.wounds import Wounds
from tests.support.gear_probes.plays import attacked, gears, located, probe, soldiers


@probe(*(f"wounds.{key}_percent" for key in ("flesh", "deep", "death", "head")))
def _wounding(rules):
    return soldiers(rules).do("gm", DealDamageCommand(piece="Foe", amount=1, location="head")).aftermath.thresholds


@probe("wounds.knockdown", "wounds.knockout")
def _felling(rules):
    play = soldiers(rules)
    attacked(play, {"knockdown": 4, "knockout": 3})  # a Deep Wound by a margin of 1, so each test is just passed
    return play["Foe"].prone, play["Foe"].out_of_action


@probe("limbs.*.*")
def _limbs(rules, part, wound):
    play = soldiers(rules)
    play.do("gm", DealDamageCommand(piece="Foe", amount=13 if wound == "flesh" else 25, location=located(part)))
    return play["Foe"].wounds.useless(located(part))


def wounded(rules, **wounds):
    play = soldiers(rules)
    play.put(play["Vale"].but(wounds=Wounds(**wounds)))
    return play


@probe("first_aid.*")
def _first_aid(rules, wound):
    return wounded(rules, **{wound: 1}).do("gm", AidCommand(patient="Vale"), aid=5 if wound == "deep" else 3).stabilised


@probe("healing.*")
def _resting(rules, key):
    wounds, days = {
        "worsening": ({"flesh": 1}, 1),
        "flesh_days": ({"flesh": 1, "stable_flesh": 1}, 7),
        "deep_days": ({"deep": 1, "stable_deep": 1}, 14),
        "active_percent": ({"flesh": 1, "stable_flesh": 1}, 14),
    }[key]
    play = wounded(rules, **wounds)
    play.do("gm", RestCommand(days=days, active=key == "active_percent", confirmed=True), health=4)
    return play["Vale"].wounds.penalty


@probe("vehicle_damage.*")
def _wrecking(rules, key):
    amount, faces = {
        "overkill": (45, {}),
        "light_armor_lost": (15, {}),
        "no_fire_control": (15, {"system": 1, "fire_control": 5}),
        "structure_hit_percent": (15, {"system": 2, "structure": 6}),
        "maneuver_lost": (30, {"system": 4}),
    }.get(key, (30, {}))
    play = gears(rules, game="rpg", crew_size=100)
    play.do("gm", DealDamageCommand(piece="Gear", amount=amount), **faces)
    return attacked(play, {"attack": 6}).attack.total if key == "no_fire_control" else play["Gear"].damage
