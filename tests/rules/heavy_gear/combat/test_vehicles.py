"""Vehicle attacks, defence and damage."""

import pytest

from rules.core.refusals import Refusal
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.damage.healing import DealDamageCommand
from rules.heavy_gear.movement.mount import DismountCommand, MountCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.units.adding import AddSkillCommand
from tests.support.game import Game
from tests.support.gear_probes.plays import STOCK

MISS = {"attack": "4 2", "defence": "6 6"}
LIGHT, HEAVY = 15, 30


def hit(game, amount, **rolls):
    return game.do("gm", DealDamageCommand(piece="Jäger", amount=amount), **rolls).aftermath


@pytest.mark.parametrize(("hexes", "modifier"), [(0, 2), (1, 1), (2, 1), (3, 0), (4, 0), (5, -3), (7, -3)])
def test_own_movement(gears, hexes, modifier):
    gears.do("ann", MoveCommand(hexes=hexes, mode="walk"))
    gears.edit("Jäger", maneuver=3)
    assert gears.do("ann", AttackCommand(target="Jäger"), **MISS).attack.total == 4 + 1 + modifier


@pytest.mark.parametrize(
    ("hexes", "modifier"),
    [(0, -3), (1, -2), (2, -2), (3, -1), (4, -1), (5, 0), (6, 0), (7, 1), (9, 1), (10, 2), (19, 2),
     (20, 3), (99, 3), (100, 4)],
)  # fmt: skip
def test_defence_by_hexes_moved(gears, hexes, modifier):
    gears.edit("Jäger", hexes=hexes)
    assert gears.do("ann", AttackCommand(target="Jäger"), attack="2 2", defence="6 6").defence.total == 7 + modifier


def test_a_move_past_top_speed_is_refused_and_a_faster_mode_is_assumed(gears):
    with pytest.raises(Refusal, match="top speed is 12"):
        gears.do("ann", MoveCommand(hexes=13))
    assert gears.do("ann", MoveCommand(hexes=8)).pieces[0].mode == "ground"


@pytest.mark.parametrize(("game", "total"), [("rpg", 6 + 1 + 2 + 3 - 2), ("tactical", 6 + 3 - 2)])
def test_defence_sums_or_takes_the_best_and_arc_adds_on_top(game, total):
    game = Game(game)
    game.add("ann", "Hunter")
    game.add("ann", "Cheetah", side="South", hexes=8, evasive=True)
    assert (
        game.do(
            "ann", AttackCommand(attacker="Hunter", target="Cheetah", arc="rear"), attack="2 2", defence="6 2"
        ).defence.total
        == total
    )


def test_best_and_worst_takes_only_the_largest_penalty(duel):
    duel.edit("Jäger", hexes=0, maneuver=-2)
    assert duel.do("ann", AttackCommand(target="Jäger"), attack="2 2", defence="6 6").defence.total == 7 - 3


@pytest.mark.parametrize(("defence", "margin"), [("6 2", None), ("5 2", 0), ("4 2", 1)])
def test_accuracy_after_the_hit_changes_only_the_margin(duel, defence, margin):
    result = duel.do("ann", AttackCommand(target="Jäger", weapon="LRP"), attack="4 2", defence=defence)
    assert (result.attack.total, result.blow and result.blow.margin) == (5, margin)


def test_accuracy_on_the_roll_under_the_addenda(gears):
    assert gears.do("ann", AttackCommand(target="Jäger", weapon="light rocket pack"), **MISS).attack.total == 4


@pytest.mark.parametrize(("weapon", "left", "damage"), [("LAC", 60 - 20, 8 + 2), ("LRP", 24 - 8, 12 + 3)])
def test_a_burst_adds_to_the_multiplier(duel, weapon, left, damage):
    duel.edit("Jäger", armor=99)
    result = duel.do(
        "ann",
        AttackCommand(target="Jäger", weapon=weapon, burst=True),
        attack="4 2",
        defence="5 2" if weapon == "LAC" else "4 2",
    )
    assert (result.ammo, result.blow.damage) == (left, damage)


def test_scale_between_vehicles_and_characters(gears):
    gears.add("gm", "Soldier", "Foe")
    gears.add("ann", "Soldier", "Vale")
    assert (
        gears.do("ann", AttackCommand(attacker="Vale", target="Jäger"), attack="6 2", defence="2 2").blow.damage
        == 5 * 28 // 10
    )
    assert (
        gears.do(
            "ann", AttackCommand(attacker="Hunter", target="Foe", weapon="APGL"), attack="2 2", defence="6"
        ).attack.total
        == 2
    )
    shot = gears.do("ann", AttackCommand(attacker="Hunter", target="Foe", burst=True), attack="4 2", defence="3")
    assert (shot.attack.total, shot.blow.damage) == (4 + 1 - 2, (1 + 2) * 8 * 10)


@pytest.mark.parametrize(
    ("damage", "effect", "armor"),
    [(14, "none", 15), (15, "light", 14), (29, "light", 14), (30, "heavy", 13), (44, "heavy", 13)],
)
def test_armor_thresholds(gears, damage, effect, armor):
    wreckage = hit(gears, damage, **{} if effect == "none" else {"system": 4})
    assert (wreckage.effect, gears["Jäger"].current_armor) == (effect, armor)


def test_thresholds_follow_the_worn_armor(gears):
    hit(gears, 24, system=4)
    assert (hit(gears, 28, system=4).effect, gears["Jäger"].current_armor) == ("heavy", 12)


@pytest.mark.parametrize(("armor", "damage"), [(15, 45), (1, 1)])
def test_overkill_or_no_armor_left_destroys(gears, armor, damage):
    gears.edit("Jäger", armor=armor)
    assert hit(gears, damage).downed == "destroyed"


def weapon_penalties(vehicle):
    return [weapon.penalty for weapon in vehicle.weapons]


@pytest.mark.parametrize(
    ("damage", "rolls", "read", "expected"),
    [
        (LIGHT, {"system": 1, "fire_control": 1, "weapon": "d5 2"}, weapon_penalties, [0, 1, 0, 0, 0]),
        (HEAVY, {"system": 1, "fire_control": 1, "weapon": "d5 1"}, weapon_penalties, [2, 0, 0, 0, 0]),
        (LIGHT, {"system": 1, "fire_control": 3}, weapon_penalties, [1] * 5),
        (LIGHT, {"system": 1, "fire_control": 4, "weapon": "d5 1"}, lambda v: v.weapons[0].destroyed, True),
        (LIGHT, {"system": 1, "fire_control": 5}, lambda v: v.current_fire_control(STOCK), -5),
        (LIGHT, {"system": 1, "fire_control": 6, "fire_control_2": 6, "fire_control_3": 3, "fire_control_4": 3},
         weapon_penalties, [2] * 5),
        (HEAVY, {"system": 1, "fire_control": 6, "ammunition": 3},
         lambda v: (v.hexes_moved, v.damage.disarmed), (0, True)),
        (HEAVY, {"system": 1, "fire_control": 6, "ammunition": 4}, lambda v: v.out_of_action, "destroyed"),
        (LIGHT, {"system": 2, "structure": 1}, lambda v: v.speed("ground").top, 11),
        (LIGHT, {"system": 2, "structure": 2}, lambda v: v.speed("ground").top, 6),
        (LIGHT, {"system": 2, "structure": 3}, lambda v: v.current_maneuver, -1),
        (HEAVY, {"system": 2, "structure": 3}, lambda v: v.current_maneuver, -2),
        (LIGHT, {"system": 2, "structure": 5}, lambda v: v.speed("walk").top, 0),
        (LIGHT, {"system": 2, "structure": 6}, lambda v: v.out_of_action, "crewless"),
        (HEAVY, {"system": 2, "structure": 6}, lambda v: (v.out_of_action, v.damage.casualties), ("destroyed", 0)),
        (LIGHT, {"system": 3}, lambda v: v.damage.shaken_rounds, 1),
        (HEAVY, {"system": 3}, lambda v: v.out_of_action, "crewless"),
        (HEAVY, {"system": 4}, lambda v: (v.speed("walk").top, v.current_maneuver), (3, -2)),
        (LIGHT, {"system": 5, "auxiliary": 1, "which_system": "d2 2"},
         lambda v: (v.rating("sensors"), v.rating("comms")), (0, -1)),
        (HEAVY, {"system": 5, "auxiliary": 2}, lambda v: (v.rating("sensors"), v.rating("comms")), (None, None)),
        (LIGHT, {"system": 6, "system_2": 4, "system_3": 6, "system_4": 4}, lambda v: v.speed("walk").top, 5),
    ],
)  # fmt: skip
def test_system_damage(gears, damage, rolls, read, expected):
    hit(gears, damage, **rolls)
    assert read(gears["Jäger"]) == expected


def test_speed_lost_after_a_halving_is_a_whole_point(gears):
    hit(gears, LIGHT, system=2, structure=2)
    hit(gears, LIGHT, system=4)
    assert gears["Jäger"].speed("walk").top == 7 // 2 - 1


class TestPilots:
    @pytest.fixture
    def mounted(self, gears):
        gears.add("ann", "Soldier", "Vale", per=2, flesh=1)
        gears.do("ann", AddSkillCommand(piece="Vale", name="Gunnery", level=3))
        gears.do("ann", MountCommand(vehicle="Hunter"))
        return gears

    def test_the_vehicle_acts_by_default_with_its_pilots_skills_and_initiative(self, mounted):
        result = mounted.do("ann", AttackCommand(target="Jäger"), attack="4 2 2", defence="6 6", initiative="5")
        assert (result.shot.attacker.name, result.attack.total) == ("Hunter", 4 + 2 - 1)
        mounted.do("ann", DismountCommand())
        assert mounted["Vale"].initiative == 5 + 2 - 1

    def test_a_pilot_takes_a_deep_wound_instead_of_becoming_a_casualty(self, mounted):
        mounted.do("gm", DealDamageCommand(piece="Hunter", amount=HEAVY), system=3, knockout="6 6")
        assert (mounted["Vale"].wounds.deep, mounted["Hunter"].out_of_action) == (1, None)

    def test_a_player_cannot_take_the_enemys_vehicle_but_gets_a_fresh_one_by_its_stock_name(self, mounted):
        mounted.add("bob", "Soldier", "Okoro")
        mounted.add("gm", "Iguana", "Sneak")
        with pytest.raises(Refusal, match="belongs to Gm"):
            mounted.do("bob", MountCommand(vehicle="Sneak"))
        assert mounted.do("bob", MountCommand(vehicle="Hunter")).vehicle.name == "Hunter 1"

    def test_a_gear_stands_empty_from_dismounting_until_it_is_mounted(self, mounted):
        mounted.do("ann", DismountCommand())
        with pytest.raises(Refusal, match="Hunter is empty"):
            mounted.do("ann", AttackCommand(attacker="Hunter", target="Jäger"))
        assert mounted.do("ann", MountCommand(vehicle="Hunter")).vehicle.name == "Hunter"
        assert mounted["Hunter"].out_of_action is None

    def test_a_pilot_in_a_wreck_is_told_to_get_out(self, mounted):
        mounted.do("gm", DealDamageCommand(piece="Hunter", amount=45), knockout="6 6")
        with pytest.raises(Refusal, match="Vale can get out with /dismount"):
            mounted.do("ann", AttackCommand(target="Jäger"))

    def test_a_hidden_pilot_hides_a_stock_vehicle_and_is_revealed_with_it(self, gears):
        gears.add("gm", "Soldier", "Spy", hidden=True)
        assert gears.do("gm", MountCommand(vehicle="Iguana", character="Spy")).vehicle.hidden
        assert gears.outcome.secret
        gears.do("gm", AttackCommand(target="Jäger"), attack="2 2", defence="6 6")
        assert not any(piece.hidden for piece in gears.table.pieces.values())

    def test_a_vehicle_revealed_by_mounting_is_numbered_if_its_name_has_been_taken(self, gears):
        gears.add("gm", "Soldier", "Spy")
        spare = gears.put(gears.add("gm", "Iguana", hidden=True).but(name="Hunter"))
        vehicle = gears.do("gm", MountCommand(vehicle=spare.ref, character="Spy")).vehicle
        assert (vehicle.name, vehicle.hidden) == ("Hunter 1", False)
