"""Moves, passengers and retreats, on hexes of 2 inches."""

import pytest

from rules.actions.rounds import NextRound
from rules.core.refusals import Refusal
from rules.engine.viewing import view_of
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.morale.rallying import TakePositionCommand
from rules.stargrunt.movement.passengers import EmbarkCommand
from rules.stargrunt.movement.travel import TravelCommand
from rules.stargrunt.tactics.judgement import StargruntTactics
from tests.support.mapped import strip


@pytest.mark.parametrize(
    ("profile", "ground", "farthest"),
    [
        ("squad", ".....", "A4"),
        ("squad", "..w..", "A3"),  # 2 of open and 2 of wood
        ("squad", ".~...", "A2"),
        ("power armor", ".rrr.", "A4"),
        ("APC", "........", "A7"),
        ("APC", ".ww.....", "A3"),
    ],
)
def test_one_action_goes_as_far_as_the_ground_allows(field, profile, ground, farthest):
    game = field(strip(ground))
    game.unit("ann", f"Regular {profile}", "Unit", "A1")
    with pytest.raises(Refusal, match=f"It can reach {farthest}"):
        game.march("Unit", f"A{len(ground)}")
    game.march("Unit", farthest)
    assert game.where("Unit").startswith(farthest)


def test_a_passenger_is_no_target_for_a_move_to_aim_at(field):
    game = field(strip("." * 5))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("ann", "Regular APC", "Taxi", "A2 S")
    game.unit("bob", "Regular squad", "Foe", "A5")
    game.do("ann", EmbarkCommand(squad="Alpha", vehicle="Taxi"))
    tactics = StargruntTactics(view_of(game.table, "bob"))
    there = tactics.staying(game["Foe"])
    assert tactics.return_fire(there, game["Taxi"]) and not tactics.return_fire(there, game["Alpha"])
    assert not tactics.shot(there, game["Alpha"])


def test_a_short_combat_move_is_made_in_full(field):
    game = field(strip("." * 8))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.march("Alpha", "A7", {"move": "2"}, combat=True)
    assert game.where("Alpha") == "A3"


def test_wounded_take_a_size_off_the_move_and_travel_doubles_it(field):
    game = field(strip("." * 8))
    game.unit("ann", "Regular squad", "Alpha", "A1", wounded=(3,))
    with pytest.raises(Refusal, match="has 4″"):
        game.march("Alpha", "A4")
    game.do("ann", TravelCommand(squad="Alpha"))
    game.march("Alpha", "A5")
    with pytest.raises(Refusal, match="travelling"):
        game.do("ann", TakePositionCommand(squad="Alpha"))


def test_passengers_ride_along_and_bail_out_of_a_wreck(field):
    game = field()
    game.unit("ann", "Regular squad", "Alpha", "A1", figures=2, support=())
    game.unit("ann", "Regular APC", "Taxi", "A3 S")
    game.unit("bob", "Regular tank", "Tank", "A12 N")
    game.do("ann", EmbarkCommand(squad="Alpha", vehicle="Taxi"))
    game.march("Taxi", "A8")
    assert game.where("Alpha") == "A8"
    rolls = {"quality": "d8 8", "fire control": "d8 8", "range": "d4 1", "impact": "d10 1", "armor": "d12 5"}
    game.do("bob", FireAtCommand(shooter="Tank", target="Taxi"), **rolls, occupants="d4 4 4", **{"occupants 2": "6 4"})
    assert (game["Taxi"].hull, game["Alpha"].aboard, len(game["Alpha"].fit)) == ("disabled", None, 2)


def test_a_shaken_squad_tests_to_advance_and_a_broken_one_wont(field):
    game = field(strip("." * 9))
    game.unit("ann", "Regular squad", "Alpha", "A3", confidence="Shaken")
    game.unit("bob", "Regular squad", "Foe", "A9", confidence="Broken")
    game.march("Alpha", "A4", {"reaction": "d8 4"})
    assert game.where("Alpha") == "A3"
    with pytest.raises(Refusal, match="won't go nearer"):
        game.march("Foe", "A8")
    with pytest.raises(Refusal, match="only at units that have fired on it"):
        game.do("bob", FireAtCommand(shooter="Foe", target="Alpha"))


def test_a_routed_squad_flees_the_table_as_the_turn_ends(field):
    game = field(strip("." * 9))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A7", confidence="Routed")
    game.table = game.table.but(round=1, battle=None)
    game.do("ann", NextRound())
    assert game["Foe"].out_of_action == "in flight"
