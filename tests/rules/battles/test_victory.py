import pytest

from rules.battles.deployment import FinishDeployment
from rules.battles.ending import BattleEnded, EndBattle
from rules.battles.sides import HandToComputer, TakeSide
from rules.battles.starting import StartBattle
from rules.battles.victory import scores
from rules.core.refusals import Refusal
from rules.engine.missions.goals import holders
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.viewing import view_of
from tests.support.battles import scenario
from tests.support.kept import KeptGame, joined, passed_to_the_end


def battle(*pieces, **keys):
    return joined(scenario(*pieces, **{"rounds": 1} | keys))


def wreck(game, name):
    game.put(game[name].damaged(destroyed=True))


def test_the_only_side_in_or_beside_an_objective_holds_it():
    game = battle("North Hunter A2 S", "South Jäger E6 N", "South Jäger I9 N", objectives='["A1", "E5", "I8"]')
    ended = passed_to_the_end(game)
    assert (ended.winner, ended.why, ended.rounds) == ("South", "objectives", 1)


def test_a_contested_objective_is_nobodys_and_then_strength_decides():
    game = battle("North Hunter E4 S", "South Jäger E6 N", "South Jäger I9 N", objectives='["E5"]')
    wreck(game, "Jäger 2")
    ended = passed_to_the_end(game)
    assert (ended.winner, ended.why, ended.scores["South"].strength) == ("North", "strength", 0.5)


def test_a_routed_squad_neither_holds_an_objective_nor_contests_one():
    squads = ("North Regular_squad E4", "North Regular_squad A9", "South Regular_squad E6")
    game = battle(*squads, game="stargrunt", objectives='["E3", "E5"]')
    game.edit("Regular squad 1", confidence="Routed")
    assert list(holders(game.table).values()) == [None, "South"]
    assert scores(game.table, game.table.battle)["North"] == (0, 0.5)


def test_a_side_with_only_routed_units_loses_at_once():
    game = battle("North Regular_squad E4", "South Regular_squad I9", game="stargrunt", rounds=5)
    game.edit("Regular squad 1", confidence="Routed")
    game.do("ann", GiveOrdersCommand(fire="hold"))
    [ended] = game.results(BattleEnded)
    assert (ended.winner, ended.why, ended.rounds) == ("South", "last standing", 1)


def test_nothing_between_the_sides_is_a_draw():
    assert passed_to_the_end(battle("North Hunter A1 S", "South Jäger I9 N")).winner is None


def test_a_side_with_nothing_in_action_loses_whatever_it_holds():
    game = battle("North Hunter A1 S", "South Jäger I9 N", objectives='["I9"]', rounds=5)
    wreck(game, "Jäger 1")
    game.do("ann", GiveOrdersCommand(fire="free"))
    [ended] = game.results(BattleEnded)
    assert (ended.winner, ended.why) == ("North", "last standing")


def test_a_scenarios_pieces_leave_with_it_and_the_table_comes_back():
    game = KeptGame()
    game.table = game.table.but(settings=game.table.settings.but(turns="free"))
    game.deploy("ann", "Grizzly", "C3 S")
    earlier, game.seed = game.table, b"any"
    game.do("ann", StartBattle(scenario=scenario("North Hunter A1 S", "South Jäger I9 N")))
    game.do("bob", TakeSide(side="South"))
    game.do("bob", EndBattle(how="conceded", confirmed=True))
    assert (game.table.pieces, game.table.map, game.table.settings) == (earlier.pieces, earlier.map, earlier.settings)


def test_the_tables_own_pieces_keep_their_damage():
    game = KeptGame()
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", "Jäger", "L12 N")
    game.do("ann", StartBattle())
    game.do("bob", TakeSide(side=game["Jäger"].side))
    game.put(game["Jäger"].damaged(armor=2))
    game.do("bob", EndBattle(how="conceded", confirmed=True))
    assert (game["Jäger"].damage.armor, game.table.settings.fog, game.table.round) == (2, "off", 0)


def test_deployment_is_sealed_and_kept_to_a_sides_edge():
    game = battle("North Hunter", "South Jäger", edges='{ North = "N", South = "S" }', settings='{ fog = "off" }')
    with pytest.raises(Refusal, match="outside your deployment zone"):
        game.place("Hunter 1", "E3 S")
    game.place("Hunter 1", "E2 S")
    game.do("ann", FinishDeployment(side="North"))
    seen = view_of(game.table, "bob")
    assert (seen.map.positions, [each.side for each in seen.decisions]) == ({}, ["South"])
    game.do("bob", FinishDeployment(side="South"))
    assert (game.where("Hunter 1"), game.table.round) == ("E2 S", 1)
    assert game.table.position(game["Jäger 1"]).hex.row in (7, 8)


def test_under_fog_nobody_takes_a_side_that_they_have_played_against():
    game = battle("North Hunter A1 S", "South Jäger I9 N")
    game.do("ann", HandToComputer(side="North", confirmed=True))
    with pytest.raises(Refusal, match="played against South"):
        game.do("ann", TakeSide(side="South"))
