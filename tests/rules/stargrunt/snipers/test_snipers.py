from fractions import Fraction

import pytest

from rules.actions.rounds import StartCombatCommand
from rules.battles.scenario_file import read
from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.engine.accounts import accounts
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.combat.shot import Line, shot
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.morale.orders import CheckConfidenceCommand
from rules.stargrunt.morale.panic import PanicCommand
from rules.stargrunt.prices import StargruntOutfitter
from rules.stargrunt.snipers.fire import Sniped
from rules.stargrunt.snipers.hiding import HideCommand, SwitchCommand
from tests.rules.stargrunt.conftest import RULES
from tests.support.battles import mission_text
from tests.support.every_way import chance_of
from tests.support.game import actor
from tests.support.mapped import strip

FIRE = FireAtCommand(shooter="Eye", target="Foe", range=17)  # the second band of 16
STEADY = {"confidence": "d8 8"}


@pytest.fixture
def game(game):
    game.add("ann", "Regular sniper", "Eye", hidden=True)
    return game


def test_even_a_miss_suppresses_and_the_target_is_told_but_not_by_whom(game):
    sniped = game.do("ann", FIRE, quality="d8 2", rifle="d10 3", range="d6 3", **STEADY)
    assert (game["Foe"].suppression, game["Eye"].hidden, sniped.sniper) == (1, True, None)
    assert not game.outcome.secret and game.outcome.again is None


def test_a_minor_success_hits_at_random_and_a_1_shows_the_sniper(game):
    dice = {"quality": "d8 1", "rifle": "d10 4", "range": "d6 3", "figure": "d8 5", "impact": "d10 4", "armor": "3"}
    game.do("ann", FIRE, **dice, **STEADY)
    assert (game["Foe"].wounded, game["Eye"].hidden) == ((5,), False)


def test_a_major_success_hits_the_leader_or_whoever_is_named(game):
    dice = {"quality": "d8 5", "rifle": "d10 4", "range": "d6 3", "impact": "d10 7", "armor": "3", **STEADY}
    game.do("ann", FIRE, **dice, leader="1")
    assert (game["Foe"].dead, game["Foe"].lv) == ((1,), 3)
    game.do("ann", FIRE.but(figure=8), **dice)
    assert game["Foe"].dead == (1, 8)
    with pytest.raises(Refusal, match="no fit figure 8"):
        game.do("ann", FIRE.but(figure=8))
    with pytest.raises(Refusal, match="can't pick its figure"):
        game.do("ann", FIRE.but(shooter="Alpha", figure=2))


def test_its_odds_are_what_happens(game):
    game.edit("Foe", figures=1, support="none", body_armor="battledress")
    game.edit("Eye", quality="Untrained", sniper_rifle="anti-materiel rifle")
    fire, foe = FIRE.but(range=1), game["Foe"].id
    odds = game.forecast("ann", fire)
    # Twice a d12 beats a d4 in 44 of 48 throws, and a d4 and a d8 both beat a d4 in 38 of 128.
    assert odds["major: the chosen casualty"] == Fraction(38, 128) * Fraction(44, 48)
    hit = {"impact": "d12 1", "armor": "d4 1"}
    game.do("ann", fire, quality="d4 2", rifle="d8 2", range="d4 1", **hit)
    assert game.table.pieces[foe].wounded == (1,)


def test_only_an_anti_materiel_rifle_hurts_armor(game):
    with pytest.raises(Refusal, match="can't hurt Carrier"):
        game.do("ann", FIRE.but(target="Carrier"))
    heavy = game.edit("Eye", sniper_rifle="HAMR")
    assert shot(RULES, heavy, game["Carrier"], Line(1)).hit.impact_score(5) == 10


def test_a_lone_figure_is_a_range_die_harder_to_hit(game):
    assert shot(RULES, game["Foe"], game["Eye"], Line(1)).contest.against.sides == 6


def test_lost_nerve_suppresses_or_panics_it_and_a_1_then_sends_it_home(game):
    test = CheckConfidenceCommand(squad="Eye", threat=2)
    game.do("ann", test, confidence="d8 3")
    game.do("ann", test, confidence="d8 2")
    assert (game["Eye"].confidence, game["Eye"].suppression, game["Eye"].panicked) == ("Confident", 1, True)
    game.do("ann", PanicCommand(squad="Eye"), panic="d8 2")
    assert (game["Eye"].actions_left, game["Eye"].hidden, game["Eye"].out_of_action) == (1, True, None)
    game.do("ann", PanicCommand(squad="Eye"), panic="d8 1")
    assert game["Eye"].out_of_action == "in flight"


@pytest.fixture
def nest(field):
    """The sniper in A2 has cover in A1 and A4, and more in A6, which is 8 inches away."""
    game = field(strip("cc.c.c......"), settings={"fog": "on"}, scale=20)
    game.unit("ann", "Regular sniper", "Eye", "A2", hidden=True)
    game.unit("bob", "Regular squad", "Foe", "A12")
    game.do("ann", StartCombatCommand())
    return game


def test_a_switch_to_one_of_two_dummies_changes_nothing_that_the_enemy_sees(nest):
    assert sorted(map(str, nest["Eye"].dummies)) == ["A1", "A4"]
    with pytest.raises(Refusal, match="Name one of its dummies"):
        nest.do("ann", SwitchCommand(hex="A6"))
    before = view_of(nest.table, "bob")
    nest.do("ann", SwitchCommand(hex="A4"), reaction="d8 3")
    assert (nest.where("Eye"), nest["Eye"].dummies) == ("A4", [Hex(0, 0), Hex(0, 1)])
    assert view_of(nest.table, "bob") == before
    assert all(account.readers and "bob" not in account.readers for account in accounts(nest.outcome, "ann"))


def test_a_shot_under_fog_leaves_no_trace_of_the_sniper(nest):
    nest.do("ann", FIRE.but(range=None), quality="d8 2", rifle="d10 3", range="d6 3", **STEADY)
    [told] = [account for account in accounts(nest.outcome, "ann") if account.readers == ("bob",)]
    known = told.view.map.known_by("")
    assert isinstance(told.outcome.result, Sniped) and "Eye" not in repr(told.outcome.events)
    assert not any(each.contacts or each.shot for each in (known, *told.view.map.knowledge.values()))


def test_a_failed_switch_shows_it_and_it_can_hide_again(nest):
    nest.do("ann", SwitchCommand(hex="A4"), reaction="d8 2")
    assert (nest.where("Eye"), nest["Eye"].hidden) == ("A2", False)
    hides = chance_of(lambda it: it.table.latest(nest["Eye"]).hidden, nest.table, actor("ann"), HideCommand(), bool)
    assert hides == nest.forecast("ann", HideCommand())["goes unseen"] == Fraction(1, 2)
    nest.do("ann", HideCommand(), reaction="d8 5")
    assert [str(marker.hex) for marker in markers(view_of(nest.table, "bob"))] == ["A1", "A2", "A4"]


def test_it_cant_hide_in_the_open(game):
    game.edit("Eye", hidden=False)
    with pytest.raises(Refusal, match="needs cover"):
        game.do("ann", HideCommand())


@pytest.mark.parametrize("level", ["rookie", "veteran"])
def test_the_computer_fires_from_hiding(level):
    sniper = 'profile = "Elite sniper"; side = "South"; hex = "A12"; hidden = true'
    text = mission_text(
        sniper, pieces=["North Regular_squad A1"], terrain=strip("." * 9 + "ccc"), game="stargrunt", rounds=2
    )
    shots = [it.result for it in steps(read(text, "1"), (level, level), "1") if isinstance(it.result, Sniped)]
    assert shots and shots[0].sniper is None


def test_a_force_builder_offers_it_only_other_rifles(game):
    outfitter, sniper = StargruntOutfitter(), game["Eye"]
    offered = outfitter.with_weapon(STOCK_RULES, sniper)
    assert list(offered) == ["gauss sniper rifle", "laser sniper rifle", "anti-materiel rifle"]
    assert outfitter.weapons(STOCK_RULES, offered["gauss sniper rifle"]) == ["gauss sniper rifle"]


def test_it_carries_no_missile(game):
    with pytest.raises(Refusal, match="missile"):
        game.edit("Eye", missile="portable")
