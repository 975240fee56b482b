"""Evasion, aiming and extra actions are declared before a unit's first action."""

import pytest

from rules.core.refusals import Refusal
from rules.engine.events import Reminder
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.movement.move import MoveCommand
from tests.support.gear_rounds import field, opened

MISS = {"attack": "2 2 2", "defence": "6 6"}
FIRE, BUY = AttackCommand(attacker="Hunter", target="Jäger"), SpendPointsCommand(use="action", piece="Hunter")


def play(game, *orders):
    for order in orders:
        game.do("ann", order, **MISS if order is FIRE else {})


@pytest.fixture
def game():
    return opened(field(south=["Jäger A4 N"]))


@pytest.mark.parametrize("orders", [(FIRE, BUY), (BUY, FIRE)])
@pytest.mark.parametrize("declared", [{"evasive": True}, {"actions": 3}])
def test_a_bought_action_reopens_no_declaration(game, orders, declared):
    play(game, *orders)
    with pytest.raises(Refusal, match="has acted"):
        play(game, MoveCommand(piece="Hunter", **declared))


def test_buying_an_action_is_not_yet_acting(game):
    play(game, BUY, MoveCommand(piece="Hunter", actions=3))
    assert game["Hunter"].turn.actions == 3


def test_an_evader_that_has_fired_a_bought_shot_cant_take_its_own_action_back(game):
    play(game, MoveCommand(piece="Hunter", evasive=True), BUY, FIRE)
    with pytest.raises(Refusal, match="lasts until the round ends"):
        play(game, MoveCommand(piece="Hunter", evasive=False))


def test_free_turns_advise_against_what_kept_turns_refuse(duel):
    def advice(order, **dice):
        duel.do("ann", order, **dice)
        return " ".join(reminder.text for reminder in duel.events(Reminder))

    assert not advice(FIRE, attack="2 2", defence="6 6")
    assert "Hunter has no action left" in advice(FIRE, attack="2 2", defence="6 6")
    assert "extra actions are declared before the first" in advice(MoveCommand(piece="Hunter", actions=3))
    assert duel["Hunter"].turn.actions == 3


def test_a_crew_of_two_has_two_free_actions_with_free_turns(duel):
    duel.edit("Hunter", crew_size=2)
    duel.do("ann", MoveCommand(piece="Hunter", actions=2))
    assert duel.do("ann", FIRE, attack="2 2", defence="6 6").attack.total == 2 + 1  # only its crew's bonus
