"""The turn, when the bot keeps it."""

import pytest

from rules.actions.rounds import StartCombat
from rules.core.refusals import Refusal
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.turns.activation import EndActivation
from rules.engine.turns.first_move import ChooseFirst
from rules.heavy_gear.turn.initiative import NextTurn
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.stargrunt.artillery.landing import Landed
from rules.stargrunt.artillery.request import CallFireCommand
from rules.stargrunt.combat.fire import FireAtCommand, UnitFired
from rules.stargrunt.turn.command import TransferCommand
from rules.stargrunt.turn.passing import PassCommand

MISSES = {"quality": "d8 1", "firepower": "d12 1", "support": "d8 1", "range": "d6 4"}


@pytest.fixture
def game(field):
    """Ann has a command squad and Alpha, and so picks who begins. Bob has three squads."""
    game = field(turns="kept")
    game.unit("ann", "Regular command squad", "HQ", "A1")
    game.unit("ann", "Regular squad", "Alpha", "B1")
    for name, place in (("One", "A8"), ("Two", "C8"), ("Three", "E8")):
        game.unit("bob", "Regular squad", name, place)
    game.do("ann", StartCombat())
    assert game.waiting == [("ann", "pick who moves first")]
    game.do("ann", ChooseFirst(side="North"))
    return game


def test_a_unit_has_two_actions_and_fires_a_weapon_once(game):
    game.do("ann", FireAtCommand(shooter="Alpha", target="One"), **MISSES)
    with pytest.raises(Refusal, match="already fired"):
        game.do("ann", FireAtCommand(shooter="Alpha", target="Two"))
    with pytest.raises(Refusal, match="HQ can't do that now"):
        game.march("HQ", "A2")
    game.march("Alpha", "B2")
    assert game.ready == ["One", "Two", "Three"]


def test_only_the_side_with_fewer_units_left_may_pass(game):
    game.do("ann", PassCommand())
    with pytest.raises(Refusal, match="fewer units"):
        game.do("bob", PassCommand())
    game.do("bob", EndActivation(units=[game["One"].id]))
    with pytest.raises(Refusal, match="fewer units"):
        game.do("ann", PassCommand())


def test_a_transfer_is_a_whole_activation_at_once_and_leaves_the_units_own(game):
    game.do("ann", TransferCommand(squad="HQ", to="Alpha"))
    assert game.ready == ["Alpha"]
    game.march("Alpha", "B2")
    game.do("ann", FireAtCommand(shooter="Alpha", target="One"), **MISSES)
    assert game.ready == ["HQ"]
    with pytest.raises(Refusal, match="only one"):
        game.do("ann", TransferCommand(squad="HQ", to="Alpha"))
    game.do("ann", NextTurn())
    game.do("bob", NextTurn())
    game.do("ann", FireAtCommand(shooter="Alpha", target="One"), **MISSES)


def test_beyond_6_inches_a_transfer_must_beat_the_worse_lv(game):
    game.table = game.table.but(
        map=game.table.map.but(positions=game.table.map.positions | {game["HQ"].id: Position(hex=Hex(9, 0))})
    )
    assert not game.do("ann", TransferCommand(squad="HQ", to="Alpha"), communication="d8 2").passed
    assert game.do("ann", TransferCommand(squad="HQ", to="Alpha"), communication="d8 3").passed


def test_reaction_fire_comes_between_two_moves_and_costs_the_next_go(game):
    game.do("bob", GiveOrdersCommand(piece="One", fire="free"))
    game.march("Alpha", "B3")
    game.march("Alpha", "B5", MISSES)
    [fired] = game.results(UnitFired)
    assert (fired.plan.line.inches, game.where("Alpha")) == (10, "B5")
    assert game.ready == ["HQ"]
    game.do("ann", NextTurn())
    assert game.ready == ["Two", "Three"]


def test_a_squad_that_reaction_fire_suppresses_goes_no_farther(game):
    game.do("bob", GiveOrdersCommand(piece="One", fire="ask"))
    game.march("Alpha", "B3")
    game.march("Alpha", "B5")
    assert game.waiting == [("bob", "fire in reaction, or hold")]
    game.do("bob", FireAtCommand(shooter="One", target="Alpha"), **MISSES | {"quality": "d8 8"}, confidence="d8 8")
    assert (game.where("Alpha"), game["Alpha"].suppression, game.ready) == ("B3", 1, ["Alpha"])


def test_a_mission_that_nobody_lands_comes_down_before_the_turn_ends(game):
    game.do("ann", CallFireCommand(squad="HQ", hex="L12"), chits="3", request="d8 8")
    game.seed = b"any"
    while game.table.round == 1:
        game.do(game.waiting[0][0], NextTurn())
    assert len(game.results(Landed)) == 1


def test_twin_weapons_each_fire_once(field):
    game = field(turns="kept")
    game.unit("ann", "Regular APC", "Twin", "A1", second_weapon="autocannon", second_weapon_class=1)
    for name, place in (("One", "A8"), ("Two", "C8")):
        game.unit("bob", "Regular squad", name, place)
    game.do("ann", StartCombat())
    game.do("ann", ChooseFirst(side="North"))
    misses = {"quality": "d8 1", "fire_control": "d8 1", "range": "d6 4"}
    game.do("ann", FireAtCommand(shooter="Twin", target="One", weapon="autocannon 1"), **misses)
    with pytest.raises(Refusal, match="already fired"):
        game.do("ann", FireAtCommand(shooter="Twin", target="One", weapon="autocannon 1"))
    game.do("ann", FireAtCommand(shooter="Twin", target="One", weapon="autocannon 1b"), **misses)
    assert game.ready == ["One", "Two"]
