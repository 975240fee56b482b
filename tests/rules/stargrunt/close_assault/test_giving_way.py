from dataclasses import replace

import pytest

from rules.actions.rounds import StartCombatCommand
from rules.core.refusals import Refusal
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.turns.first_move import ChooseFirst
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from rules.stargrunt.close_assault.giving_way import AnswerCharge
from rules.stargrunt.close_assault.order import CloseAssault, CloseAssaultCommand, CloseAssaulted
from rules.stargrunt.close_assault.winning import share_of_fights_won
from tests.support.mapped import strip

CHARGE = CloseAssaultCommand(squad="Alpha", target="Foe")


def facing_off(field, charged, keys="." * 9):
    game = field(strip(keys), turns="kept", scale=20)
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A2")
    game.do("bob", GiveOrdersCommand(charged=charged))
    game.do("ann", StartCombatCommand(), **{"roll-off": "6 1"})
    game.do("ann", ChooseFirst(side="North"))
    return game


def test_by_default_it_stands_unasked(field):
    game = facing_off(field, None)
    assert game.do("ann", CHARGE, reaction="d8 8", confidence="d8 3").stand.now == "Steady"


def test_a_standing_order_sends_it_back_untested_and_the_enemys_odds_dont_tell(field):
    game = facing_off(field, "fall back")
    assert game.forecast("ann", CHARGE)["the defenders give way"] < 0.5
    game.do("ann", CHARGE, reaction="d8 8")
    assert (game.where("Alpha"), game.where("Foe"), game["Foe"].confidence) == ("A2", "A5", "Confident")


def test_one_with_nowhere_to_go_takes_its_test(field):
    assert facing_off(field, "fall back", "..").do("ann", CHARGE, reaction="d8 8", confidence="d8 3").stand


@pytest.mark.parametrize(
    ("answer", "dice", "outcome"),
    [
        ("fall back", {"reaction": "d8 8"}, "withdrew"),
        ("fall back", {"reaction": "d8 1"}, "balked"),
        ("stand", {"reaction": "d8 8", "confidence": "d8 3"}, "withdrew"),
    ],
)
def test_it_can_be_asked_before_any_die_is_thrown(field, answer, dice, outcome):
    game = facing_off(field, "ask")
    game.do("ann", CHARGE)
    assert game.waiting == [("bob", "stand, or fall back")]
    game.do("bob", AnswerCharge(id=awaited(game.table)[0].id, answer=answer), **dice)
    [assaulted] = game.results(CloseAssaulted)
    assert (assaulted.outcome, game["Foe"].turn.when_charged) == (outcome, None)
    assert game.where("Foe") == ("A2" if outcome == "balked" else "A5")


def test_with_free_turns_the_attacker_reports_the_choice(game):
    assert game.do("ann", CHARGE.but(fall_back=True), reaction="d8 8").outcome == "withdrew"


def test_with_kept_turns_the_attacker_cant_choose_for_it(field):
    with pytest.raises(Refusal, match="Foe's player chooses"):
        facing_off(field, None).do("ann", CHARGE.but(fall_back=True))


def test_the_odds_of_the_fight_dont_depend_on_whether_it_is_asked(field):
    game = facing_off(field, None)
    game.edit("Foe", quality="Untrained")
    view = view_of(game.table, "ann")
    plan = CloseAssault(squad=game["Alpha"].id, target=game["Foe"].id).plan(view, view.actor)
    assert share_of_fights_won(replace(plan, choice="ask"), view, 30) == share_of_fights_won(plan, view, 30) > 0.7
