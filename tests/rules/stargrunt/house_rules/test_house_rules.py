from random import Random

import pytest

from rules.battles.ending import BattleEnded
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import HouseRules
from rules.house_rules import values
from rules.house_rules.keys import stock_keys
from rules.stargrunt.combat.overrun import OverrunCommand
from rules.stargrunt.house_rules.section import StargruntRules
from tests.support.game import Game
from tests.support.house_rules import changed


def at_random(seed):
    """Every key at one end of its range, or at any of its choices."""
    random, chosen = Random(seed), {}
    for key in stock_keys(StargruntRules):
        takes = values.allowed(key)
        options = [*takes.choices, *(takes.bounds or ())]
        chosen[key] = random.choice([it for it in options if not (key.endswith(".clear") and it == "barred")])
    return HouseRules(changes=chosen)


@pytest.mark.parametrize("scenario", ["firefight", "roadblock"])
def test_a_battle_ends_under_any_rules(scenario):
    *_, last = steps(stock_scenario(scenario, "1", rules=at_random(scenario)), ("elite", "veteran"), "1")
    assert isinstance(last.result, BattleEnded)


def test_clear_ground_cant_be_barred():
    with pytest.raises(Refusal, match="clear ground"):
        values.require_consistent(changed(stargrunt__going__tracked__clear="barred"))


@pytest.mark.parametrize(("threat", "passed"), [(1, True), (2, False)])
def test_a_more_frightening_tank_fails_the_same_roll(threat, passed):
    game = Game("stargrunt", changed(stargrunt__size__3__threat=threat))
    game.add("ann", "Regular tank", "Tank", size=3)
    game.add("bob", "Regular squad", "Foe")
    dice = {"reaction": "d8 4", "quality": "d8 1", "size": "d8 1", "defence": "d10 5" if passed else "d6 5"}
    assert game.do("ann", OverrunCommand(vehicle="Tank", target="Foe"), **dice).reaction.passed == passed
