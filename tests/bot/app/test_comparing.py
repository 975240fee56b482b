"""The scenario in which a key is tested by default has whatever the key is about."""

from fnmatch import fnmatchcase
from functools import cache

import pytest

import data
from bot.app.comparing import proving_ground
from rules.battles.stock import stock_scenario, summaries
from rules.computer.comparing.replaying import parts
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.settings import defaults
from rules.house_rules import keys

KEYS = [*keys.stock(), *keys.SETTINGS]
SEEDS = "abcdef"  # for generated land and picked forces
# What a scenario needs for the keys that match. A number stands for that part of the key. Every match applies.
NEEDS = {
    "chips.*": ["chips on"],
    "heavy_gear.*": ["Heavy Gear"],
    "stargrunt.*": ["stargrunt"],
    "settings.breach": ["stargrunt", "concrete"],
    "settings.burst": ["character"],
    "heavy_gear.crew.*": [2],
    "heavy_gear.command.addenda.*": ["command_points addenda"],
    "heavy_gear.command.tactical.*": ["command_points tactical"],
    "heavy_gear.ecm.*": ["ecm"],
    "heavy_gear.ecm.dice_per_rating": ["ecm tactical"],
    "heavy_gear.ecm.boost_decay": ["ecm addenda"],
    "heavy_gear.tag.*": ["designator", "guided"],
    "heavy_gear.detection.night": ["night on"],
    "heavy_gear.detection.day": ["night off"],
    "heavy_gear.space.*": ["spacecraft"],
    "heavy_gear.artillery.*": ["artillery"],
    "heavy_gear.air_strike.*": ["air"],
    "heavy_gear.infantry.*": ["infantry"],
    "heavy_gear.infantry.weapons.*": [3],
    "heavy_gear.infantry.armor.*": [3],
    "heavy_gear.attack.against_infantry": ["vehicle", "infantry"],
    "heavy_gear.weapons.*": [2],
    "heavy_gear.terrain_cover.*": ["character", 2],
    "heavy_gear.terrain.*": [3],
    "heavy_gear.*.hover.*": ["hover"],
    "heavy_gear.obscurement.*.*": [3],
    **{f"heavy_gear.{name}.*": ["character"] for name in ("wounds", "limbs", "pace", "cover", "armor")},
    **{f"heavy_gear.{name}.*": ["vehicle"] for name in ("motion", "speed_attack", "vehicle_damage", "driving", "arc")},
    "heavy_gear.saturation.*rockets": ["rockets"],
    "heavy_gear.saturation.*rounds": ["vehicle"],
    "heavy_gear.saturation.willpower": ["character"],
    "stargrunt.size.*": ["afv", "size {2}"],
    "stargrunt.*threats.*": [3],
    "stargrunt.breach.*": ["concrete"],
    "stargrunt.artillery.*": ["light mortar"],
    "stargrunt.artillery.radius.*": [3],
    "stargrunt.artillery.sources.*": [3],
    "stargrunt.sniper.*": ["sniper"],
    "stargrunt.mines.*": ["mines"],
    "stargrunt.casevac.*": ["casevac"],
    "stargrunt.command.*": ["platoon"],
    "stargrunt.guided.*": ["portable", "afv"],
    "stargrunt.going.*": [2, 3],
    "stargrunt.mounted.impact.*": [3],
    **{f"stargrunt.{name}.*": ["afv"] for name in ("overrun", "assault", "mounted", "suspension")},
    **{
        f"stargrunt.{name}.*": [2]
        for name in (
            *("quality", "structures", "small_arms", "support", "body_armor", "suspension", "systems", "missiles"),
            *("close_combat", "sniper_rifles", "terrain", "tools"),
        )
    },
}


def words_in(value):
    """Its texts, and the names of its fields that are set."""
    if isinstance(value, str):
        yield value
    if hasattr(type(value), "model_fields"):
        yield from (name for name, field in value if field)
    for part in parts(value):
        yield from words_in(part)


@cache
def contents(name):
    found = set()
    document = data.load(f"scenarios/{name}")
    for seed in SEEDS if "forces" in document else SEEDS[0]:
        scenario = stock_scenario(name, seed)
        recruits = [*scenario.pieces, *(it for force in scenario.forces.values() for it in force.pieces)]
        land, settings = scenario.map, defaults(scenario.game, STOCK_RULES).but(**scenario.settings)
        for piece in (recruit.piece for recruit in recruits):
            found |= {*words_in(piece), f"size {getattr(piece, 'size', '')}", getattr(piece, "gait", "")}
        found |= {*map(str, set().union(*land.terrain)), *land.walls.values()}
        found |= {"slope"} if any(map(any, land.levels)) else set()
        found |= {kind for support in scenario.support.values() for kind in support}
        found |= {f"{setting} {value}" for setting, value in settings}
        found.add("stargrunt" if scenario.game == "stargrunt" else "Heavy Gear")
    return found


def needs(key):
    names = key.split(".")
    wanted = (need for pattern, each in NEEDS.items() if fnmatchcase(key, pattern) for need in each)
    return {names[need] if isinstance(need, int) else need.format(*names) for need in wanted}


def test_each_keys_scenario_has_what_the_rule_needs():
    lacking = {key: needs(key) - contents(name) for key in KEYS if (name := proving_ground(key))}
    assert {key: missing for key, missing in lacking.items() if missing} == {}


def test_a_weapon_or_a_terrain_that_some_scenario_has_is_tested():
    named = [key for key in KEYS if any(part in key.split(".") for part in ("weapons", "support", "terrain", "going"))]
    untested = (key for key in named if not proving_ground(key))
    assert [key for key in untested if any(needs(key) <= contents(name) for name in summaries())] == []


@pytest.mark.parametrize("ground", data.load("proving_grounds")["ground"])
def test_every_pattern_matches_a_key(ground):
    assert [pattern for pattern in ground["keys"] if not any(fnmatchcase(key, pattern) for key in KEYS)] == []
