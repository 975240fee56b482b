"""Spacecraft. A test's map is one column wide unless it says, so that a move is a count of rows."""

import pytest

from rules.actions.maps import SetMap
from rules.actions.rounds import EndCombat, NextRound, StartCombat
from rules.battles import scenario_file
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.turns.waiting import passing
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.snap import Snapped
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.space.flight import Crashed, Flew
from rules.heavy_gear.support.calling import SupportCommand
from rules.heavy_gear.support.landing import TargetLost
from rules.map.generating import generate
from rules.map.velocity import Velocity
from rules.roster.forces import outfitter
from tests.support.game import Game, actor
from tests.support.kept import KeptGame, joined
from tests.support.mapped import MappedGame, strip

VOID = "." * 20


def flying(keys=VOID, game=MappedGame, settings=None, **cells):
    """Ann's Exo, with 4 thrust, at the top of the strip."""
    play = game(strip(keys), {"space": "on"} | (settings or {}), space=True)
    play.deploy("ann", "Light exo-armor", "A1 S", "Exo", side="North", **cells)
    return play


def next_round(play, **rolls):
    play.do("ann", NextRound(confirmed=True), **rolls)


def test_it_ends_within_its_thrust_of_where_its_last_move_would_take_it():
    play = flying()
    with pytest.raises(Refusal, match=r"A6 takes 5 thrust and Exo has 4\. It can reach A5"):
        play.move("Exo", "A6")
    play.move("Exo", "A5")
    next_round(play)
    with pytest.raises(Refusal, match=r"A4 takes 5 thrust and Exo has 4\. It drifts to A9, and can reach A5"):
        play.move("Exo", "A4")
    play.move("Exo", "A13", facing="N")
    assert (play.where("Exo"), play["Exo"].velocity) == ("A13 N", Velocity(south=8))


def test_it_moves_once_a_round_but_turns_freely():
    play = flying()
    play.move("Exo", facing="N")
    play.move("Exo", "A2")
    with pytest.raises(Refusal, match="has made its one move"):
        play.move("Exo", "A3")
    play.move("Exo", facing="NE")
    assert play.where("Exo") == "A2 NE"


@pytest.mark.parametrize("options", [{"to": "A2 A3"}, {"to": "A2", "top": True}, {"hexes": 2}, {"to": "A30"}])
def test_what_is_for_the_ground_is_refused(options):
    with pytest.raises(Refusal):
        flying().do("ann", MoveCommand(piece="Exo", **options))


def test_with_no_move_it_drifts_even_when_immobilised_until_the_combat_ends():
    play = flying()
    play.move("Exo", "A4", facing="N")
    next_round(play)
    assert play.where("Exo") == "A4 N"
    play.edit("Exo", **{"damage immobilised": "yes"})
    next_round(play)
    assert (play.where("Exo"), play["Exo"].hexes_moved) == ("A7 N", 3)
    play.do(actor("ann", agreed_before=("bob",)), EndCombat())
    assert play["Exo"].velocity == Velocity()


@pytest.mark.parametrize(("to", "attack", "defence"), [("A9", 2, -1), ("A7", 1, -2), ("A12", 0, 1), ("A5", 0, -3)])
def test_it_attacks_by_its_thrust_and_defends_by_its_hexes(to, attack, defence):
    play = flying()
    play.move("Exo", "A5")
    next_round(play)
    play.move("Exo", to)
    exo = play["Exo"]
    assert (speeds.attacking(play.table, exo).value, exo.motion(rules_of(play.table))[0]) == (attack, defence)


@pytest.mark.parametrize(("speed", "farthest"), [(None, 0), ("half combat speed", 2), ("combat speed", 4)])
def test_firing_first_holds_it_to_that_thrust_and_a_range_counts_the_maps_hexes(speed, farthest):
    play = flying()
    play.deploy("bob", "Heavy exo-armor", "A4 N", "Foe", side="South")
    shot = play.do("ann", AttackCommand(target="Foe", weapon="MAC", speed=speed), attack="1 1", defence="6 6").shot
    assert (shot.reach.band, play["Exo"].thrust_left) == ("short", farthest)


def test_damage_to_speed_comes_off_its_thrust():
    play = flying()
    play.edit("Exo", **{"damage speed": 1})
    with pytest.raises(Refusal, match="has 3"):
        play.move("Exo", "A5")


def test_a_rock_stops_it_as_a_ram_by_size_10_with_margin_2():
    play = flying("...x....", armor=20)
    play.move("Exo", "A5")
    [crash] = play.events(Crashed)
    assert (crash.damage, crash.aftermath.effect) == (2 * (10 - 1), "none")
    assert (play.where("Exo"), play["Exo"].velocity, play["Exo"].hexes_moved) == ("A3 S", Velocity(), 2)


def test_of_two_lines_along_a_border_it_takes_the_clear_one():
    for rows in (".x.\n...\n...", "...\n.x.\n..."):
        play = MappedGame(rows, space=True)
        play.deploy("ann", "Light exo-armor", "A2", "Exo")
        play.move("Exo", "C2", facing="N")
        assert play.where("Exo") == "C2 N"


def test_leaving_the_map_loses_it():
    play = flying("." * 7)
    play.move("Exo", "A5")
    next_round(play)
    next_round(play)
    assert (play["Exo"].out_of_action, play["Exo"].fighting_strength, play.where("Exo")) == ("lost", 0, "None")


def test_one_that_is_lost_is_out_of_reach_of_guns_and_air_strikes():
    play = flying("." * 7)
    play.deploy("bob", "Heavy exo-armor", "A6 N", "Foe", side="South")
    play.move("Exo", "A5")
    next_round(play)
    play.do("bob", SupportCommand(kind="air", target="Exo"))
    next_round(play)
    assert play.events(TargetLost)
    with pytest.raises(Refusal, match="Exo is lost already"):
        play.do("bob", AttackCommand(target="Exo"))


def test_a_force_is_offered_no_spacecraft():
    offered = {piece.name for piece in outfitter("tactical").on_offer(STOCK_RULES)}
    assert {"Hunter", "Infantry squad"} <= offered
    assert offered.isdisjoint({"Light exo-armor", "Heavy exo-armor", "Escort ship"})


def test_a_drift_at_the_rounds_end_is_fired_on_by_a_zone_and_goes_on():
    play = flying()
    play.deploy("bob", "Heavy exo-armor", "A9 N", "Foe", side="South")
    play.move("Exo", "A4")
    next_round(play)
    play.do("bob", SaturateCommand(attacker="Foe", weapon="MRP/18", hex="A6"), attack="3 3")
    next_round(play, scoped_defence="6 6")
    assert (len(play.events(ZoneAttack)), play.where("Exo")) == (1, "A7 S")


def test_with_kept_turns_it_drifts_when_it_is_done_and_snap_fire_only_delays_that():
    play = flying(game=KeptGame, armor=99, **{"velocity south": 6})
    play.deploy("bob", "Heavy exo-armor", "A10 N", "Foe", side="South")
    play.seed = b"any"
    play.do("bob", GiveOrdersCommand(fire="free"))
    play.do("ann", StartCombat())
    results = []
    while play.table.round == 1:
        who, _ = play.waiting[0]
        play.do(who, passing(play.table, actor(who)))
        results += [event for it in play.outcomes for event in (it.result, *it.events)]
    order = [(type(it), getattr(it, "halt", None)) for it in results if isinstance(it, Flew | Snapped)]
    assert (order, play.where("Exo")) == ([(Flew, "watched"), (Snapped, None), (Flew, None)], "A7 S")


def test_a_drift_out_by_its_exit_scores():
    runner = {"profile": "Escort ship", "name": "Runner", "side": "North", "hex": "A4"}
    scenario = {
        "game": "tactical",
        "map": {"terrain": strip(":x...")},
        "goal": [{"side": "North", "kind": "exit", "pieces": ["Runner"], "edge": "S"}],
        "piece": [runner, {"profile": "Light exo-armor", "side": "South", "hex": "A1"}],
    }
    play = joined(scenario_file.read_table(scenario, "seed"), side="North")
    while "Runner" not in play.ready:
        who, _ = play.waiting[0]
        play.do(who, passing(play.table, actor(who)))
    play.move("Runner", "A5")
    while play.table.battle:
        who, _ = play.waiting[0]
        play.do(who, passing(play.table, actor(who)))
    assert (play.outcomes[-1].result.winner, play.outcomes[-1].result.rounds) == ("North", 2)


def test_others_see_its_velocity_but_not_its_thrust():
    play = flying(thrust=9)
    play.deploy("bob", "Heavy exo-armor", "A9 N", "Foe", side="South")
    play.move("Exo", "A7")
    seen = view_of(play.table, "bob").pieces[play["Exo"].id]
    assert (seen.velocity, seen.hexes_moved, seen.thrust) == (Velocity(south=6), 6, 4)


def test_one_that_is_lost_unseen_stays_unknown():
    play = flying("....x..", settings={"fog": "on"}, **{"velocity south": -2})
    play.deploy("bob", "Heavy exo-armor", "A7 N", "Foe", side="South")
    play.do("ann", StartCombat())
    next_round(play)
    assert play["Exo"].lost
    assert [piece.name for piece in view_of(play.table, "bob").pieces.values()] == ["Foe"]


def test_with_no_map_thrust_changes_its_speed():
    play = Game("tactical")
    play.add("ann", "Light exo-armor", "Exo")
    play.do("ann", StartCombat())
    play.do("ann", MoveCommand(piece="Exo", hexes=4))
    next_round(play)
    with pytest.raises(Refusal, match="Give 0 to 8 hexes"):
        play.do("ann", MoveCommand(piece="Exo", hexes=9))
    play.do("ann", MoveCommand(piece="Exo", hexes=6))
    assert (play["Exo"].hexes_moved, speeds.attacking(play.table, play["Exo"]).value) == (6, 1)


def test_a_map_in_space_turns_the_setting_on_for_as_long_as_it_is_there():
    play = Game("rpg")
    for land, setting in (("space", "on"), ("plains", "off")):
        play.do("gm", SetMap(how="new", map=generate(land, "oak")))
        assert play.table.settings.space == setting
