import pytest

from rules.actions.rounds import NextRound
from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.engine.missions.leaving import LeftTheMap
from rules.stargrunt.casevac.calling import CallCasevacCommand, CasevacCalled
from rules.stargrunt.casevac.leaving import SendOffCommand
from rules.stargrunt.casevac.wounded import TakeWoundedCommand, wounded_with
from rules.stargrunt.morale.rallying import RallyCommand
from rules.stargrunt.morale.witnesses import NameWitnessesCommand
from rules.stargrunt.movement.passengers import EmbarkCommand
from tests.support.battles import mission
from tests.support.mapped import strip

LOAD = TakeWoundedCommand(squad="Alpha")


def test_it_is_called_as_the_highest_command_is_and_comes_next_round(game):
    game.add("ann", "Regular command squad", "HQ", command="company")
    game.do("ann", CallCasevacCommand(squad="Alpha"), communication="d6 2")  # a level is skipped
    game.do("ann", CallCasevacCommand(squad="HQ"), communication="d8 3")  # LV 1, but the casevac's is 2
    assert len(game.table.pieces) == 5
    game.do("ann", NextRound(confirmed=True))
    assert (len(game.table.pieces), game["Casevac 1"].side, game["Casevac 1"].armament) == (6, game["Alpha"].side, [])
    with pytest.raises(Refusal, match="room for 0"):
        game.do("ann", EmbarkCommand(squad="Alpha", vehicle="Casevac 1"))


def test_it_takes_the_stabilised_to_half_its_seats(game):
    game.add("ann", "Regular casevac", "Casevac")
    game.edit("Alpha", wounded="2")
    with pytest.raises(Refusal, match="only the stabilised"):
        game.do("ann", LOAD)
    game.edit("Alpha", stabilised="3, 4, 5, 6, 7")
    game.do("ann", LOAD)
    assert (game["Alpha"].evacuated, game["Alpha"].carried, game["Alpha"].actions_left) == ((3, 4, 5, 6), 2, 1)


@pytest.mark.parametrize(("face", "confidence"), [(2, "Shaken"), (3, "Steady"), (5, "Steady"), (6, "Confident")])
def test_its_leaving_heartens_the_squad_and_friends_who_see_it_past_their_fatigue(field, face, confidence):
    game = field(strip("." * 10), scale=20)
    game.unit("ann", "Regular casevac", "Casevac", "A1")
    game.unit("ann", "Regular squad", "Alpha", "A2", stabilised=(2,), fatigue="exhausted")
    for name, place, values in (("Near", "A8", {}), ("Hurt", "A3", {"wounded": (2,)}), ("Far", "A9", {})):
        game.unit("ann", "Regular squad", name, place, fatigue="tired", **values)
    game.do("ann", LOAD)
    game.do("ann", SendOffCommand(), scoped_evacuation=face, scoped_witness="5")
    after = [game[name].confidence for name in ("Alpha", "Near", "Hurt", "Far")]
    assert after == [confidence, "Confident", "Steady", "Steady"] and len(game.table.pieces) == 4
    with pytest.raises(Refusal, match=r"Confident already|exhausted"):
        game.do("ann", RallyCommand(squad="Alpha"))


def test_a_squad_in_contact_carries_a_friends_wounded_one_to_a_figure(field):
    game = field(strip("...."), scale=20, walls={"brick": ["A3-A4"]})
    fallen = game.unit("ann", "Regular squad", "Alpha", "A3", figures=3, support=(), wounded=(1, 2, 3))
    game.unit("ann", "Regular squad", "Bearers", "A4", figures=2)
    carry = LOAD.but(vehicle="Bearers")
    with pytest.raises(Refusal, match="no wall between"):
        game.do("ann", carry)
    game.place("Bearers", "A2")
    game.do("ann", carry)
    assert [wounded_with(game[name]) for name in ("Bearers", "Alpha")] == [{fallen: 2}, {fallen: 1}]
    assert game["Bearers"].actions_left == 1


def test_the_computer_calls_one_fetches_the_wounded_and_takes_them_home():
    battle = mission(
        'profile = "Elite squad"; side = "North"; hex = "E2"; stabilised = "2, 3"; confidence = "Steady"',
        pieces=["South Regular_squad E9"],
        terrain="\n".join(["." * 9] * 4 + ["x" * 9] + ["." * 9] * 4),
        game="stargrunt",
        rounds=5,
        edges='{ North = "N", South = "S" }',
        support="{ North = { casevac = 1 } }",
    )
    results = [outcome.result for outcome in steps(battle, ("veteran", "veteran"), "1")]
    [left] = [result for result in results if isinstance(result, LeftTheMap)]
    assert (len(left.unit.patients), left.edge) == (2, "N")
    assert sum(isinstance(result, CasevacCalled) and result.tried.passed for result in results) == 1


def test_without_a_map_a_friend_with_wounded_is_no_witness(game):
    game.add("ann", "Regular casevac", "Casevac")
    game.add("ann", "Regular squad", "Bravo", confidence="Shaken", wounded="2")
    game.edit("Alpha", stabilised="2")
    game.do("ann", LOAD)
    game.do("ann", SendOffCommand(), scoped_evacuation=1)
    seen = NameWitnessesCommand(squad="Alpha", witnesses=("Bravo",))
    with pytest.raises(Refusal, match="Bravo has untreated wounded"):
        game.do("ann", seen)
    game.edit("Bravo", wounded="none")
    game.do("ann", seen, witness="5")
    assert game["Bravo"].confidence == "Steady"
