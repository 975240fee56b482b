import pytest

from rules.actions.rounds import NextRound
from rules.core.refusals import Refusal
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.running import perform, preview
from rules.stargrunt.close_assault.order import CloseAssault, CloseAssaultCommand, threat_to
from tests.rules.stargrunt.conftest import RULES
from tests.support.game import actor
from tests.support.mapped import strip


def charge(game, distance=None, also="", **rolls):
    return game.do("ann", CloseAssaultCommand(squad="Alpha", target="Foe", distance=distance, also=also), **rolls)


def sized(game, attackers, defenders):
    game.put(game["Alpha"].but(figures=attackers, support=()))
    game.put(game["Foe"].but(figures=defenders, support=()))


@pytest.mark.parametrize(
    ("values", "threat"), [({}, 1), ({"body_armor": "light power"}, 3), ({"close_combat": "flamer"}, 2)]
)
def test_six_on_four_is_threat_1_or_3_in_power_armor(game, values, threat):
    sized(game, 6, 4)
    assert threat_to(RULES, game["Foe"], [game["Alpha"].but(**values)]).value == threat


def test_balking_loses_only_one_action(game):
    assert charge(game, reaction="d8 2").outcome == "balked"
    assert game["Alpha"].actions_left == 1


def test_a_defender_that_fails_its_test_gives_way_and_a_broken_one_routs_untested(game):
    assert charge(game, reaction="d8 3", confidence="d8 3").outcome == "withdrew"
    game.do("ann", NextRound())
    game.put(game["Foe"].but(confidence="Broken"))
    assert (charge(game, reaction="d8 3").outcome, game["Foe"].confidence) == ("withdrew", "Routed")


def test_a_veteran_in_power_armor_with_a_flamer_downs_two_regulars(game):
    sized(game, 1, 2)
    game.put(game["Alpha"].but(quality="Veteran", body_armor="light power", close_combat="flamer"))
    fought = charge(game, reaction="d10 9", confidence="d8 8", attackers="d12 4", defenders="d6 3 5", fate="2 6").fought
    assert [(hands.die.sides, hands.down) for hands in fought.bouts[0].hands] == [(12, 0), (6, 2)]
    assert (fought.attackers_won, len(game["Foe"].dead), len(game["Foe"].captured)) == (True, 1, 1)
    assert game["Alpha"].turn.pursuit == 1


def test_on_a_tie_the_defender_tests_first_and_the_winners_stunned_get_up(game):
    sized(game, 3, 3)
    rolls = {"attackers": "d8 8 1 4", "defenders": "d8 1 8 4", "confidence 2": "d8 3", "fate": "5", "fate 2": "3"}
    assert charge(game, reaction="d8 3", confidence="d8 8", **rolls).outcome == "won"
    assert (len(game["Alpha"].fit), game["Foe"].captured, game["Foe"].confidence) == (
        3,
        (2,),
        "Steady",
    )  # leaders roll last


def test_defensive_fire_at_a_short_charge_can_drive_it_off(game):
    fire = {
        "quality": "d8 2",
        "firepower": "d12 1",
        "support": "d8 5",
        "range": "d4 1",
        "impact": "d10 7 1",
        "armor": "6 6",
        "figure": "d8 3",
    }
    assaulted = charge(game, 10, reaction="d8 3", confidence="d8 8", move="2", **fire, **{"reaction 2": "d8 3"})
    assert (assaulted.outcome, game["Alpha"].wounded, game["Alpha"].suppression) == ("short", (3,), 1)


def test_a_suppressed_defender_tests_to_fire_and_the_charge_rolls_again(game):
    game.put(game["Foe"].but(suppression=2))
    assaulted = charge(game, 10, reaction="d8 3", confidence="d8 8", move="2", **{"reaction 2": "d8 4", "move 2": "2"})
    assert (assaulted.outcome, assaulted.charges[0].fire) == ("short", None)


def test_once_one_squad_balks_the_next_tests_at_1_more(game):
    game.add("ann", "Regular squad", "Bravo")
    assert charge(game, also="Bravo", reaction="d8 2", **{"reaction 2": "d8 3"}).outcome == "balked"


def test_on_the_map_the_winner_takes_the_hex_and_the_defender_falls_back(field):
    game = field(strip("." * 9))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A4")
    charge(game, reaction="d8 3", confidence="d8 3")
    assert (game.where("Alpha"), game.where("Foe")) == ("A4", "A7")


def test_squads_that_go_in_together_each_need_a_hex_beside_the_defender(field):
    game = field(strip("....."))
    game.unit("ann", "Regular squad", "Bravo", "A1")
    game.unit("ann", "Regular squad", "Alpha", "A2")
    game.unit("bob", "Regular squad", "Foe", "A5")
    with pytest.raises(Refusal, match="Bravo has no way to a free hex beside Foe"):
        charge(game, also="Bravo")


def test_squads_that_go_in_together_make_for_different_hexes(field):
    game = field("..\n..\n..\n..\n..")
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("ann", "Regular squad", "Bravo", "A2")
    game.unit("bob", "Regular squad", "Foe", "A5")
    plan = CloseAssault(squad=game["Alpha"].id, target=game["Foe"].id, also=[game["Bravo"].id])
    ends = [str(charger.approach.route.end) for charger in plan.plan(game.table, actor("ann")).chargers]
    assert ends == ["A4", "B4"]


def test_the_chance_of_falling_short_allows_for_defensive_fire(game):
    """The dice of that fire are too many to count, so this takes a sample, to within three standard errors."""
    game.add("ann", "Green squad", "Bravo")
    game.put(game["Alpha"].but(figures=3, support=()))
    order, tries = CloseAssaultCommand(squad="Alpha", target="Foe", distance=12, also="Bravo"), 1000
    contexts = (ActionContext(game.table, actor("ann"), "", SeededDice(b"", b"", str(n))) for n in range(tries))
    short = sum(perform(order, ctx).result.outcome == "short" for ctx in contexts)
    assert short / tries == pytest.approx(game.forecast("ann", order)["falls short"], abs=0.035)


def test_the_preview_says_that_the_fight_is_an_estimate(game):
    forecast, _ = preview(CloseAssaultCommand(squad="Alpha", target="Foe"), game.table, actor("ann"))
    assert sum(forecast.chances.values()) == 1
    assert (forecast.chances["balks"], forecast.chances["the defenders give way"]) == (2 / 8, 6 / 8 * 3 / 8)
    assert "estimates" in forecast.asides[-1].text
