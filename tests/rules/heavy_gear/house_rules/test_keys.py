"""Heavy Gear's numbers as house rules."""

from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from rules.battles.ending import BattleEnded
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import HouseRules
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.command.appointing import NameLeaderCommand
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.house_rules.keys import stock_keys
from rules.house_rules.values import allowed
from tests.support.gear_probes import combined_arms, electronics, fire, harm, movement, people  # noqa: F401
from tests.support.gear_probes.plays import gears, mapped, probe
from tests.support.house_rules import changed


def test_no_key_is_dead():
    assert probe.dead_keys() == []


@pytest.mark.parametrize(
    "change",
    [
        {"ranges__medium__reach": 5},
        {"motion__slow__hexes": 6},
        {"terrain__ground__clear": "barred"},
        {"wounds__flesh_percent": 101},
        {"vehicle_damage__heavy": 4},
        {"pace__sixths__walk": 4},
    ],
)
def test_numbers_that_contradict_each_other_are_refused(change):
    with pytest.raises(ValidationError):
        changed(**{f"heavy_gear__{key}": value for key, value in change.items()}).section(HeavyGearRules)


def extreme_rules(seed):
    """Half of the keys at one end or the other of their range, where that contradicts no other."""
    random, changes = Random(seed), {}
    for key in stock_keys(HeavyGearRules):
        takes = allowed(key)
        if random.random() < 0.5:
            tried = changes | {key: random.choice([*(takes.bounds or ()), *takes.choices])}
            with suppress(ValidationError):
                HouseRules(changes=tried).section(HeavyGearRules)
                changes = tried
    return HouseRules(changes=changes)


@pytest.mark.parametrize("level", ["veteran", "elite"])
@pytest.mark.parametrize("seed", range(2))
def test_a_battle_ends_with_numbers_at_the_ends_of_their_ranges(seed, level):
    scenario = stock_scenario("duel", "oak", None).but(rules=extreme_rules(seed))
    *_, last = steps(scenario, (level, "random"), "oak")
    assert isinstance(last.result, BattleEnded)


def test_a_dearer_die_is_paid_for_in_full_or_refused():
    play = gears(changed(heavy_gear__command__addenda__die=3), game="rpg", crew="Elite")
    play.add("ann", "Hunter", "Second")
    play.do("ann", NameLeaderCommand(piece="Gear"))  # Tactics 4
    attack = AttackCommand(attacker="Gear", target="Foe", points=1)
    assert (len(play.do("ann", attack, defence=6).attack.faces), play["Gear"].turn.points_spent) == (4 + 1, 3)
    with pytest.raises(Refusal, match="can spend 1 point, and that takes 3"):
        play.do("ann", attack)


@pytest.mark.parametrize(("facing", "allowed"), [("NE", True), ("N", False), (None, False)])
def test_a_pivot_goes_no_farther_than_the_rules_say(facing, allowed):
    play = mapped(changed(heavy_gear__command__pivot_degrees=120))
    play.do("ann", NameLeaderCommand(piece="Gear"))
    assert play.allows("ann", SpendPointsCommand(use="pivot", facing=facing)) == allowed
