"""Punches, kicks and rams, and the further targets of walked fire."""

import pytest

from rules.core.refusals import Refusal
from rules.engine.orders.standing import GiveOrders
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.collision import Rammed
from rules.heavy_gear.combat.defending import DefenceWanted, Defend
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.combat.ramming import RamCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.tactics import combined_arms
from tests.rules.heavy_gear.infantry.test_infantry import MISS
from tests.support.gear_rounds import kept
from tests.support.mapped import MappedGame


@pytest.mark.parametrize(("blow", "total"), [("punch", 3 + 1 + 2 + 1), ("kick", 3 - 1 + 1)])
def test_a_punch_adds_fire_control_and_a_kick_maneuver_and_both_multiply_by_size(gears, blow, total):
    gears.edit("Hunter", maneuver=-1, size=7, **{"fire control": 2})
    gears.edit("Jäger", armor=99)
    attacked = gears.do("ann", AttackCommand(target="Jäger", weapon=blow), attack="3 2", defence="1 1")
    assert (attacked.attack.total, attacked.blow.damage) == (total, total * 7)


@pytest.mark.parametrize(("profile", "blows"), [("Grizzly", ["punch", "kick"]), ("Mammoth", ["kick"]), ("Truck", [])])
def test_gears_punch_and_walkers_kick(gears, profile, blows):
    piece = gears.add("ann", profile)
    assert [weapon.name for weapon in piece.arms()[len(piece.weapons) :]] == blows


def test_a_punch_reaches_only_its_own_hex():
    game = MappedGame()
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", "Jäger", "A2 N")
    with pytest.raises(Refusal, match="point blank at most"):
        game.do("ann", AttackCommand(target="Jäger", weapon="punch"))


@pytest.mark.parametrize(
    ("direction", "speed", "taken", "dealt", "defence"),
    [("head-on", 10, 18, 16, 4), ("side", 6, 14, 12, 4), ("behind", 2, 10, 8, 6)],
)
def test_size_six_at_six_meets_size_seven_at_four_with_a_margin_of_two(gears, direction, speed, taken, dealt, defence):
    gears.edit("Hunter", armor=30)
    gears.edit("Jäger", armor=30, size=7)
    gears.do("ann", MoveCommand(hexes=6))
    rammed = gears.do("ann", RamCommand(target="Jäger", direction=direction), attack="5 2", defence=f"{defence} 2")
    assert (rammed.collision.speed, rammed.taken[0].damage, rammed.dealt[0].damage) == (speed, taken, dealt)


def test_a_ram_that_misses_costs_its_action_and_harms_neither(gears):
    before = gears["Jäger"].damage
    assert gears.do("ann", RamCommand(target="Jäger"), attack="3 2", defence="4 2").dealt is None
    assert (gears["Hunter"].turn.actions_taken, gears["Hunter"].damage, gears["Jäger"].damage) == (1, before, before)


@pytest.mark.parametrize(("facing", "direction", "speed"), [("N", "head-on", 7), ("NE", "side", 3), ("S", "behind", 1)])
def test_on_a_map_a_ram_drives_there_and_ends_the_move(facing, direction, speed):
    game = MappedGame()
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", "Jäger", f"A4 {facing}")
    crash = game.do("ann", RamCommand(target="Jäger"), **MISS).collision
    assert (crash.direction, crash.speed, game.where("Hunter")) == (direction, speed, "A4 S")
    with pytest.raises(Refusal, match="has 0"):
        game.move("Hunter", "A5")


@pytest.mark.parametrize(("where", "cause"), [("A1 N", "only as it drives forward"), ("A9 N", "costs 8")])
def test_a_ram_needs_a_run_that_it_can_pay_for(where, cause):
    game = MappedGame()
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", "Jäger", where)
    with pytest.raises(Refusal, match=cause):
        game.do("ann", RamCommand(target="Jäger"))


def test_a_vehicle_that_is_immobilised_as_it_arrives_cant_ram():
    game = MappedGame()
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", "Jäger", "A3 N")
    game.move("Hunter", "A3")
    game.put(game["Hunter"].damaged(immobilised=True))
    with pytest.raises(Refusal, match="immobilised, and can't ram"):
        game.do("ann", RamCommand(target="Jäger"))


def test_snap_fire_on_the_way_comes_before_the_ram():
    game = kept(("ann", "Hunter", "A1 S", "Hunter"), ("bob", "Jäger", "A4 N", "Foe"))
    game.do("bob", GiveOrders(units=[game["Foe"].id], fire="free"))
    game.do("ann", RamCommand(target="Foe"), **MISS)
    assert [type(it.result) for it in game.outcomes if isinstance(it.result, Attacked | Rammed)] == [Attacked, Rammed]
    assert game.results(Rammed)[0].collision.speed == 3 + 4


def test_the_target_of_a_ram_may_spend_on_its_defence():
    game = kept(("ann", "Hunter", "A1 S", "Hunter"), ("bob", "Jäger", "A4 N", "Foe"))
    game.do("bob", GiveOrders(units=[game["Foe"].id], defend="ask"))
    wanted = game.do("ann", RamCommand(target="Foe"), attack="4 2")
    assert view_of(game.table, "bob").decisions[0].collision is None
    assert game.do("bob", Defend(attack=wanted.id, points=1), defence="3 2").dealt is None  # 3 − 1 + 2


@pytest.mark.parametrize(
    ("rammer", "target", "rams"), [("Assault tank", "Cheetah", True), ("Cheetah", "Mammoth", False)]
)
def test_the_computer_rams_only_what_would_come_off_worse(rammer, target, rams):
    game = kept(("ann", rammer, "A1 S", "Own"), ("bob", target, "A5 N", "Foe"))
    game.put(game["Foe"].but(hexes=0))
    game.edit("Own", crew="Elite")
    view = view_of(game.table, "ann")
    assert any(combined_arms.strikes(view, game["Own"], [view.pieces[game["Foe"].id]])) == rams


def walked(defend):
    game = kept(
        ("ann", "Hunter", "A1 S", "Hunter"), ("bob", "Jäger", "A3 N", "First"), ("bob", "Jäger", "B2 N", "Next")
    )
    game.do("bob", GiveOrders(units=[game["Next"].id], defend=defend))
    return game, AttackCommand(target="First", also="Next")


def test_a_further_target_of_walked_fire_is_asked_how_it_defends():
    game, burst = walked("ask")
    game.do("ann", burst, attack="1 1", attack_2="2 2", defence="6 6")
    [wanted] = game.events(DefenceWanted)
    assert (wanted.target.name, wanted.threshold, game.waiting) == ("Next", 2 + 1 + 2, [("bob", "defend")])
    assert view_of(game.table, "bob").decisions[0].shot is None
    attacked = game.do("bob", Defend(attack=wanted.id, points=1), defence="4 2")
    assert (attacked.defence.total, attacked.blow, game["Hunter"].weapons[0].ammo) == (4 - 1 + 2, None, 40)


def test_a_further_targets_standing_order_spends_for_it():
    game, burst = walked("free")
    game.do("ann", burst, attack="1 1", attack_2="2 2", defence="6 6", defence_2="4 2")
    assert game.events(Attacked)[0].defence.total == 4 - 1 + 2


@pytest.mark.parametrize(("order", "bonus"), [("hold", 0), ("free", 2)])
def test_a_standing_order_spends_on_the_defence_against_a_zone(order, bonus):
    game, _ = walked(order)
    game.put(game["Next"].but(armor=200))
    game.do("ann", SaturateCommand(hex="B2", weapon="LAC"), attack="6 2", scoped_defence="4 2")
    assert game.events(ZoneAttack)[0].defence.total == 4 - 1 + bonus
