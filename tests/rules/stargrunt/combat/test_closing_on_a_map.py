"""Overruns and assaults, on hexes of 2 inches."""

import pytest

from rules.core.refusals import Refusal
from rules.stargrunt.close_assault.order import CloseAssaultCommand
from rules.stargrunt.combat.assault import AssaultCommand
from rules.stargrunt.combat.overrun import OverrunCommand
from tests.support.mapped import strip


def test_an_overrun_drives_through_the_squad_to_the_first_free_hex(field):
    game = field(strip("." * 7))
    game.unit("ann", "Regular APC", "APC", "A1 S")
    game.unit("bob", "Regular squad", "Foe", "A4")
    assert game.do("ann", OverrunCommand(vehicle="APC", target="Foe"), move="d12 1").outcome == "short"
    assert game.where("APC") == "A2 S"
    game.do(
        "ann",
        OverrunCommand(vehicle="APC", target="Foe"),
        move="d12 2",
        reaction="d8 8",
        quality="d8 1",
        size="1",
        defence="d10 2",
    )
    assert game.where("APC") == "A5 S"


def test_ground_that_slows_a_vehicle_allows_no_overrun(field):
    game = field(strip("...r.."))
    game.unit("ann", "Regular APC", "APC", "A1 S")
    game.unit("bob", "Regular squad", "Foe", "A4")
    with pytest.raises(Refusal, match="doesn't slow it"):
        game.do("ann", OverrunCommand(vehicle="APC", target="Foe"))


def test_an_assault_takes_its_ground_facing_and_witnesses_from_the_map(field):
    game = field(strip("w" + "." * 9))
    game.unit("bob", "Regular APC", "APC", "A1 N")
    game.unit("ann", "Regular squad", "Alpha", "A2")
    game.unit("ann", "Regular squad", "Near", "A7", confidence="Steady")
    game.unit("ann", "Regular squad", "Far", "A8", confidence="Steady")
    rolls = {"reaction": "d8 8", "quality": "d8 8", "size": "6", "defence": "d4 1", "impact": "d8 8", "armor": "d12 1"}
    plan = game.do("ann", AssaultCommand(squad="Alpha", vehicle="APC"), **rolls, occupants="d4 4 4", witness="5").plan
    assert (plan.contest.against.sides, plan.pierce.where) == (4, "rear")
    assert (game["Near"].confidence, game["Far"].confidence) == ("Confident", "Steady")


@pytest.mark.parametrize(
    ("profile", "order"),
    [
        ("tank", AssaultCommand(squad="Alpha", vehicle="Foe")),
        ("squad", CloseAssaultCommand(squad="Alpha", target="Foe")),
    ],
)
def test_with_no_free_hex_beside_its_target_an_assault_is_refused(field, profile, order):
    game = field(strip("...."))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("ann", "Regular squad", "Friend", "A2")
    game.unit("bob", f"Regular {profile}", "Foe", "A3")
    with pytest.raises(Refusal, match="no way to a free hex beside Foe"):
        game.do("ann", order)


def test_an_assault_goes_round_a_friend_to_make_contact(field):
    game = field("..\n..\n..")
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("ann", "Regular squad", "Friend", "A2")
    game.unit("bob", "Regular APC", "APC", "A3 N")
    rolls = {"reaction": "d8 8", "move": "2", "quality": "d8 1", "size": "1", "defence": "d8 8"}
    plan = game.do("ann", AssaultCommand(squad="Alpha", vehicle="APC"), **rolls).plan
    assert (game.where("Alpha"), plan.approach.distance, plan.pierce.where) == ("B2", 4, "side")


def test_a_laden_squad_assaults_only_as_far_as_its_smaller_die_could_take_it(field):
    game = field(strip("." * 11))
    game.unit("ann", "Regular squad", "Alpha", "A1", wounded=(3,))
    game.unit("bob", "Regular APC", "APC", "A11 N")
    with pytest.raises(Refusal, match="beyond the 16″"):
        game.do("ann", AssaultCommand(squad="Alpha", vehicle="APC"))
