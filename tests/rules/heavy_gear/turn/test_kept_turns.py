"""The round, when the bot keeps the turns."""

import pytest

from rules.actions.rounds import StartCombat
from rules.core.refusals import Refusal
from rules.engine.orders.standing import GiveOrdersCommand, Overwatch
from rules.engine.turns.activation import EndActivation
from rules.engine.turns.first_move import ChooseFirst
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.combat.snap import SnapFire
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.initiative import InitiativeCommand, NextTurn
from rules.map.toml_file import read_table
from tests.support.gear_rounds import field, opened
from tests.support.kept import KeptGame

MISS = {"attack": "2 2", "defence": "6 6"}


def done(game, *names):
    game.do(game[names[0]].owner, EndActivation(units=[game[name].id for name in names]))


def test_the_opening_is_sealed_until_both_sides_have_bid():
    game = field()
    game.do("ann", SwitchSensors(unit=game["Hunter"].id, on=True))
    game.do("ann", InitiativeCommand(choice="level"))
    assert not game["Hunter"].active_sensors
    assert game.waiting == [("bob", "bid for the first move")]
    assert view_of(game.table, "bob").decisions == ()
    game.do("bob", InitiativeCommand(choice="level"))
    assert game["Hunter"].active_sensors
    assert game.waiting == [("ann", "pick who moves first")]


def test_rolling_for_initiative_takes_the_leaders_action():
    game = field(south=["Jäger A4 N"])
    game.do("ann", InitiativeCommand(choice="level"))
    game.do("bob", InitiativeCommand(choice="roll"), leadership="6 6 6")
    game.do("bob", ChooseFirst(side="South"))
    with pytest.raises(Refusal, match="action"):
        game.do("bob", AttackCommand(target="Hunter"))


def test_only_the_winner_picks_who_moves_first():
    game = field()
    for who in ("ann", "bob"):
        game.do(who, InitiativeCommand(choice="level"))
    with pytest.raises(Refusal, match="winner"):
        game.do("bob", ChooseFirst(side="South"))


def test_standing_orders_open_the_round_unasked():
    game = field()
    game.do("ann", GiveOrdersCommand(initiative="level", first="them"))
    game.do("bob", GiveOrdersCommand(initiative="level"))
    assert game.waiting == [("bob", "act")]


def test_sides_alternate_whole_groups_and_one_with_none_left_is_skipped():
    north = ["Hunter1 A1 S red", "Hunter2 B1 S red", "Hunter3 C1 S blue", "Hunter4 D1 S green"]
    game = opened(field(north))
    game.move("Hunter1", "A2")
    assert game.ready == ["Hunter1", "Hunter2"]
    done(game, "Hunter1", "Hunter2")
    assert game.ready == ["Jäger"]
    done(game, "Jäger")
    done(game, "Hunter4")
    assert game.ready == ["Hunter3"]
    done(game, "Hunter3")
    assert game.table.round == 2


def test_pieces_with_no_group_form_fives():
    game = opened(field([f"Hunter{n} {column}1 S" for n, column in enumerate("ABCDEF", start=1)]))
    game.move("Hunter2", "B2")
    assert game.ready == [f"Hunter{n}" for n in range(1, 6)]


def test_an_order_out_of_turn_names_whom_the_game_waits_for():
    game = opened(field())
    with pytest.raises(Refusal, match=r"waits for Ann \(North\) to act"):
        game.move("Jäger", "A11")


def test_an_undeclared_action_is_refused_and_a_declared_one_costs_both_a_point():
    game = opened(field(south=["Jäger A3 N"]), first="South")
    game.do("bob", Move(movers=[game["Jäger"].id], actions=2))
    for _ in range(2):
        attacked = game.do("bob", AttackCommand(target="Hunter"), attack="2 2", defence="6 6 6")
        assert (-1, "for 2 actions") in attacked.attack.modifiers
    with pytest.raises(Refusal, match="action"):
        game.do("bob", AttackCommand(target="Hunter"))


@pytest.mark.parametrize(("crew", "actions"), [(1, 1), (2, 2), (3, 2), (4, 3), (8, 4)])
def test_a_bigger_crew_has_more_free_actions(crew, actions):
    game = field()
    assert sequence.actions_left(game.table, game.put(game["Hunter"].but(crew_size=crew))) == actions


def test_a_point_out_of_turn_is_honoured_when_the_unit_now_acting_is_done():
    game = opened(field(["Hunter1 A1 S", "Hunter2 B1 S"]))
    game.move("Hunter1", "A2")
    game.do("bob", SpendPointsCommand(use="early", piece="Jäger"))
    assert game.waiting == [("ann", "act")]
    done(game, "Hunter1")
    assert game.waiting == [("bob", "act out of sequence")]
    done(game, "Jäger")
    assert game.ready == ["Hunter2"]


def test_a_point_buys_an_action_for_a_unit_that_is_done():
    game = opened(field(south=["Jäger A3 N"]), first="South")
    game.do("bob", AttackCommand(target="Hunter"), attack="2 2", defence="6 6 6")
    done(game, "Jäger")
    game.do("bob", SpendPointsCommand(use="action", piece="Jäger"))
    assert game.waiting == [("bob", "use a bought action")]
    game.do("bob", AttackCommand(target="Hunter"), attack="2 2", defence="6 6 6")
    assert game.waiting == [("ann", "act")]


def test_a_point_pivots_a_unit_out_of_turn():
    game = opened(field())
    game.do("bob", SpendPointsCommand(use="pivot", piece="Jäger", facing="S"))
    assert game.where("Jäger") == "A12 S"


def test_defend_free_spends_a_point_only_when_a_hit_is_likelier_than_not():
    game = opened(field(["Hunter A1 S", "Hunter2 L1 S"], ["Jäger A2 N"]))
    game.do("bob", GiveOrdersCommand(defend="free"))
    near = game.do("ann", AttackCommand(attacker="Hunter", target="Jäger"), attack="2 2 2", defence="6 6")
    assert (2, "command point") in near.defence.modifiers
    far = game.do("ann", AttackCommand(attacker="Hunter2", target="Jäger", modifier=-2), **MISS)
    assert (2, "command point") not in far.defence.modifiers


def test_overwatch_fires_at_the_first_hex_within_medium_range_and_the_move_goes_on():
    game = opened(field(south=["Jäger A7 N"]), first="South")
    game.do("ann", Overwatch(unit=game["Hunter"].id))
    game.move("Jäger", "A3", rolls={"attack": "2 2 2", "defence": "6 6"})
    [snap] = game.results(Attacked)
    assert (str(snap.shot.measured.hex), snap.shot.reach.band) == ("A5", "medium")
    assert (-1, "for moving 4 hexes") in snap.defence.modifiers
    assert game.where("Jäger") == "A3 N"


def test_a_watcher_that_asks_stops_the_move_until_it_answers():
    game = opened(field(south=["Jäger A7 N"]), first="South")
    game.do("ann", GiveOrdersCommand(fire="ask"))
    game.move("Jäger", "A3")
    assert (game.where("Jäger"), game.waiting) == ("A5 N", [("ann", "snap fire, or hold")])
    game.do("ann", NextTurn())
    assert (game.where("Jäger"), game.waiting) == ("A3 N", [("bob", "act")])


def test_a_unit_that_has_used_its_action_gets_no_snap_shot():
    game = opened(field(south=["Jäger A7 N"]))
    game.do("ann", GiveOrdersCommand(fire="free"))
    game.do("ann", AttackCommand(target="Jäger"), attack="2 2 2", defence="6 6")
    done(game, "Hunter")
    game.move("Jäger", "A3")
    assert game.results(Attacked) == []


def characters():
    game = KeptGame(settings={"command_points": "addenda", "chips": "off"})
    game.table = game.table.but(map=None)
    game.add("ann", "Soldier", "Vale", side="North")
    game.add("bob", "Soldier", "Foe", side="South")
    game.put(game["Vale"].but(initiative=3))
    game.put(game["Foe"].but(initiative=5))
    game.do("ann", StartCombat())
    return game


def test_characters_act_in_the_order_of_their_initiative():
    game = characters()
    assert game.ready == ["Foe"]
    with pytest.raises(Refusal, match="waits for Bob"):
        game.do("ann", AttackCommand(target="Foe"))
    game.do("bob", NextTurn())
    assert game.ready == ["Vale"]
    game.do("ann", NextTurn())
    assert (game.table.round, game.ready) == (2, ["Foe"])


def test_an_enemy_whose_sensors_are_destroyed_isnt_seen_as_emitting():
    game = field()
    game.put(game["Jäger"].but(active_sensors=True).damaged(lost_systems=("sensors",)))
    assert not view_of(game.table, "ann").latest(game["Jäger"]).active_sensors


def test_no_snap_shot_is_offered_at_one_that_an_earlier_shot_has_stopped_out_of_sight():
    """In jungle the eye finds a Gear only while it moves."""
    game = opened(field(["Hunter B1 S", "Hunter2 B1 S"], ["Jäger B6 N"]), first="South")
    jungle = read_table({"terrain": "\n".join(["." * 12] * 4 + ["j" * 12] + ["." * 12] * 7)})
    game.table = game.table.but(map=game.table.map.but(terrain=jungle))
    game.edit("Hunter", crew="Qualified")
    game.do("ann", GiveOrdersCommand(fire="ask"))
    game.move("Jäger", "B3")
    assert (game.where("Jäger"), len(game.table.waiting(SnapFire))) == ("B5 N", 2)
    game.put(game["Jäger"].damaged(immobilised=True))
    game.do("ann", NextTurn())
    assert game.waiting == [("bob", "act")]


def test_a_watcher_detects_a_mover_by_the_speed_of_its_whole_move():
    """By day the eye's 4 finds obscurement 3 and three hexes' 1, but not the first hex's 2."""
    game = opened(field(["Hunter B1 S"], ["Jäger B6 N"]), first="South")
    woods = read_table({"terrain": "\n".join(["." * 12] * 3 + ["w" * 12, "j" * 12] + ["." * 12] * 7)})
    game.table = game.table.but(map=game.table.map.but(terrain=woods))
    game.edit("Hunter", crew="Qualified")
    game.do("ann", GiveOrdersCommand(fire="ask"))
    game.move("Jäger", "B3")
    assert (game.where("Jäger"), game.waiting) == ("B5 N", [("ann", "snap fire, or hold")])
