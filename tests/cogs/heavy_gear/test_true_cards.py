"""Cards and panels say only what is so."""

import pytest

import cogs
from bot.replies.card import describe
from cogs.turns.choices import unit_panel
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.command.points import PointsPaid
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.electronics.ecm import JamCommand
from rules.heavy_gear.movement import destinations
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.state import battlefield
from tests.rules.heavy_gear.characters.test_on_foot import on_map, saturated
from tests.support.game import Game
from tests.support.gear_rounds import field, opened
from tests.support.mapped import MappedGame, strip
from tests.support.panels import words


@pytest.fixture(autouse=True)
def _cards():
    cogs.load()


@pytest.mark.parametrize("crew", ["Qualified", "Elite"])
def test_the_chance_against_a_secret_crew_is_marked_and_is_the_stock_one(crew):
    game = opened(field(south=["Jäger A3 N"]))
    game.edit("Hunter", crew="Rookie")
    game.edit("Jäger", crew=crew)
    view, attack = view_of(game.table, "ann"), Attack(attacker=game["Hunter"].id, target=game["Jäger"].id)
    # One die at +3 against two at −1: a 2 to 6 makes 5 to 9, which beats 25, 35, 36, 36 and 36 of the 36 defences.
    assert " · ~78% to hit" in words(attack, attack.plan(view, view.actor), view)


def test_one_who_is_killed_on_stepping_out_isnt_said_to_have_moved():
    game = Game()
    game.add("ann", "Soldier", "Vale")
    game.add("gm", "Soldier", "Foe", **{"assault rifle dm": "99"})
    saturated(on_map(game, strip(".....r."), Foe="A1", Vale="A6"))
    walked = game.do("ann", MoveCommand(to="A7"), scoped_willpower="6 6", scoped_defence="1")
    view = view_of(game.table, "gm")
    for told in (walked, walked.as_seen(view)):
        assert describe(told, view).headline == "Vale goes down at A6"


def test_a_vehicle_whose_only_moves_are_by_road_is_told_what_it_has_left():
    game = MappedGame(strip("." * 12), roads=[" ".join(f"A{row}" for row in range(1, 13))])
    game.deploy("ann", "Hunter", "A1 S")
    drove = game.move("Hunter", "A7", mode="ground")
    view = view_of(game.table, "ann")
    assert destinations.drives(view, game["Hunter"])
    assert unit_panel(game["Hunter"], view).status[0] == "0 of 6 MP in ground mode, 3 by road"
    assert "0 left, 3 by road" in describe(drove, view).lines[0]


@pytest.mark.parametrize(("rules", "rolls"), [("tactical", {"rating": "6 6"}), ("rpg", {})])
def test_a_fumbled_boost_is_headed_as_a_fumble(rules, rolls):
    game = Game(rules)
    game.add("ann", "Hunter", ecm="2")
    jamming = game.do("ann", JamCommand(jammer="ecm", move="boost"), skill="1", **rolls)
    headline = describe(jamming, view_of(game.table, "ann")).headline
    assert "no stronger" in headline
    assert headline.endswith("a fumble")


def test_the_points_left_are_still_told_once_the_fight_is_over():
    game = opened(field(), first="South")
    pool = battlefield(game.table).command("South").tcp
    game.do("bob", SpendPointsCommand(use="pivot", piece="Jäger", facing="S"))
    [paid] = game.events(PointsPaid)
    game.table = game.table.but(games={})
    assert describe(paid, view_of(game.table, "bob")).working == [
        f"Jäger spends 1 command point · {pool - 1} left for the combat"
    ]
