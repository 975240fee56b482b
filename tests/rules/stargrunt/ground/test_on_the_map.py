"""Movement, sight, markers and the house rules, on hexes of 2 inches."""

import pytest

from rules.actions.rounds import NextRound
from rules.core.refusals import Refusal
from rules.engine.viewing import view_of
from rules.map.names import parse_hex
from rules.stargrunt.close_assault.order import CloseAssaultCommand
from rules.stargrunt.combat.assault import AssaultCommand
from rules.stargrunt.combat.breach import BreachCommand
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.combat.overrun import OverrunCommand
from rules.stargrunt.combat.spotting import SpotCommand
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.morale.panic import PanicCommand
from rules.stargrunt.morale.rallying import TakePositionCommand
from rules.stargrunt.movement.passengers import EmbarkCommand
from rules.stargrunt.movement.travel import TravelCommand
from rules.stargrunt.tactics.judgement import StargruntTactics
from tests.support.mapped import strip

MISSES = {"quality": "d8 1", "firepower": "d12 1", "support": "d8 1", "range": "d4 4"}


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


def test_the_computer_counts_on_a_squads_rifles_after_its_saw_has_fired(field):
    game = field(strip("." * 5))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A4")

    def firepower(*fired):
        alpha = game["Alpha"].but(turn=game["Alpha"].turn.but(done=[f"fired its {weapon}" for weapon in fired]))
        tactics = StargruntTactics(view_of(game.table.but(pieces=game.table.pieces | {alpha.id: alpha}), "ann"))
        return tactics.firepower(tactics.staying(alpha), game["Foe"])

    assert firepower("SAW") == firepower() > firepower("SAW", "advanced assault rifle")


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


def test_the_map_gives_the_range_band_and_the_cover(field):
    game = field(strip(".....w"))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A6")
    fired = game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"), **MISSES | {"range": "d8 4"})
    assert (fired.plan.line.inches, fired.plan.contest.against.sides) == (10, 8)  # a second band, and soft cover


def test_a_line_may_end_in_a_wood_but_not_pass_through_one(field):
    game = field(strip("..ww"))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Regular squad", "Foe", "A4")
    with pytest.raises(Refusal, match="blocked by the woods"):
        game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"))


def test_spotting_at_26_inches_in_soft_cover_is_against_a_d10(field):
    game = field(strip("." * 13 + "cc"))
    game.unit("bob", "Regular squad", "Foe", "A14", hidden=True, dummy="A15")
    game.unit("ann", "Regular squad", "Alpha", "A1")
    assert [str(marker.hex) for marker in markers(view_of(game.table, "ann"))] == ["A14", "A15"]
    minor = game.do(
        "ann", SpotCommand(squad="Alpha", target="A14"), quality="d8 8", sensors="d4 1", concealment="d10 3"
    )
    assert (minor.plan.contest.against.sides, minor.finding, game["Foe"].hidden) == (10, "a unit", True)
    game.do("ann", SpotCommand(squad="Alpha", target="A14"), quality="d8 8", sensors="d4 4", concealment="d10 3")
    assert not game["Foe"].hidden


def test_fire_at_a_marker_suppresses_but_hurts_nobody(field):
    game = field(strip("...c"))
    game.unit("bob", "Regular squad", "Foe", "A4", hidden=True)
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.do(
        "ann",
        FireAtCommand(shooter="Alpha", target="A4"),
        quality="d8 8",
        firepower="d12 12",
        support="d8 8",
        range="d6 1",
    )
    assert (game["Foe"].suppression, game["Foe"].proven, len(game["Foe"].fit)) == (1, True, 8)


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


def test_green_troops_test_for_panic_once_and_a_1_on_recovering_costs_confidence(field):
    game = field(strip("....."))
    game.unit("ann", "Regular squad", "Alpha", "A1")
    game.unit("bob", "Green squad", "Foe", "A5")
    game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"), **MISSES, panic="2")
    game.do("ann", FireAtCommand(shooter="Alpha", target="Foe"), **MISSES)
    with pytest.raises(Refusal, match="panicked"):
        game.march("Foe", "A4")
    game.do("bob", PanicCommand(squad="Foe"), panic="1")
    assert (game["Foe"].panicked, game["Foe"].confidence) == (True, "Steady")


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


def test_a_full_hole_opens_a_wall_to_sight_and_to_infantry_only(field):
    game = field(strip("....."), walls={"brick": ["A2-A3"]})
    game.unit("ann", "Regular APC", "APC", "A1 S")
    game.unit("ann", "Regular squad", "Alpha", "A2")
    game.unit("bob", "Regular squad", "Foe", "A5")
    with pytest.raises(Refusal, match="no way"):
        game.march("Alpha", "A3")
    assert game.do("ann", BreachCommand(squad="Alpha"), impact="d12 4", armor="d12 1").hole == "full"
    game.march("Alpha", "A3")
    game.do("ann", FireAtCommand(shooter="APC", target="Foe"), quality="d8 1", range="d4 4", **{"fire control": "d8 1"})
    with pytest.raises(Refusal, match="no way"):
        game.march("APC", "A4")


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


@pytest.mark.parametrize("ends", [("A1", "A5"), ("A5", "A1")])
def test_the_crest_that_blocks_a_line_is_the_edge_above_its_lower_end(field, ends):
    game = field(strip("....."), levels=strip("11100"))
    assert str(land_of(game.table).blocker(*map(parse_hex, ends))) == "the crest in A3"
