"""Squads of infantry, and their carriers."""

from fractions import Fraction

import pytest

from rules.actions.pieces import RemovePiece
from rules.actions.rounds import NextRound, StartCombat
from rules.core.refusals import Refusal
from rules.engine.interfaces.ruleset import strength
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.orders.standing import GiveOrders
from rules.engine.pieces.fields import cells
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.blast import Blasted
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.damage.healing import DealDamageCommand
from rules.heavy_gear.infantry.riding import Disembark, ThrownOut
from rules.heavy_gear.infantry.stock import AddInfantryCommand
from rules.heavy_gear.movement.mount import DismountCommand, MountCommand
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.sensors.detect import DetectCommand
from tests.support.game import Game, actor
from tests.support.gear_rounds import kept
from tests.support.mapped import MappedGame, strip

SQUAD, CARRIER = "Infantry squad", "Infantry carrier"
MISS = {"attack": "1 1", "defence": "6 6"}


@pytest.fixture
def game():
    """The GM's stock squad, and Ann's Hunter at combat speed."""
    game = Game()
    game.add("gm", SQUAD, "Squad")
    game.add("ann", "Hunter")
    game.table = game.table.but(auto_defenders=("gm", "ann"))
    return game


def hurt(game, amount, face):
    return game.do("gm", DealDamageCommand(piece="Squad", amount=amount), troopers=face).aftermath


def test_twelve_damage_from_the_third_trooper_fells_two_and_hurts_the_next(game):
    losses = hurt(game, 12, 2)
    assert (losses.fell, losses.hurt) == ((3, 4), ((5, 2),))
    assert strength(game.table.rules, game["Squad"]) == round(74 * 0.8)


@pytest.mark.parametrize(("face", "fell"), [(1, (1, 2)), (3, (5, 6)), (4, (6, 5)), (5, (8, 7)), (6, (10, 9))])
def test_the_die_says_where_damage_starts_and_which_way_it_goes(game, face, fell):
    assert hurt(game, 10, face).fell == fell


def test_damage_wraps_skips_the_fallen_and_adds_to_old_wounds(game):
    hurt(game, 12, 2)
    assert hurt(game, 18, 4).fell == (6, 5, 2, 1)  # 5, 3, 5 and 5
    assert (hurt(game, 19, 1).effect, game["Squad"].standing) == ("losses", [10])
    assert (hurt(game, 1, 1).effect, game["Squad"].out_of_action) == ("wiped out", "destroyed")


@pytest.mark.parametrize(
    ("crew", "armor", "stamina", "total"),
    [("Rookie", "none", 3, 4), ("Qualified", "heavy flak", 7, 3), ("Veteran", "heavy flak", 8, 4)],
)
def test_quality_and_armor_set_stamina_and_heavy_flak_hinders_the_green(game, crew, armor, stamina, total):
    game.edit("Squad", crew=crew, armor=armor)
    dice = " ".join("4" * {"Rookie": 1, "Qualified": 2, "Veteran": 3}[crew])
    assert game.do("ann", AttackCommand(target="Squad"), attack="1 1", defence=dice).defence.total == total
    assert hurt(game, 1, 1).stamina == stamina


def test_a_gear_fires_at_a_penalty_and_its_burst_adds_to_the_margin(game):
    attacked = game.do("ann", AttackCommand(target="Squad", burst=True), attack="6 2", defence="3 2", troopers=1)
    assert (attacked.attack.total, attacked.defence.total) == (6 + 1 - 2, 3)
    assert (attacked.blow.damage, len(attacked.aftermath.fell)) == ((2 + 2) * 8, 6)


def test_an_anti_infantry_area_weapon_hits_every_trooper_in_full(game):
    grenades = AttackCommand(target="Squad", weapon="APGL")
    # Two dice against two, at +1 for the crew and −1 for accuracy. A margin of 2 deals 6, which fells them all.
    totals = {0: 1, 2: 3, 3: 5, 4: 7, 5: 9, 6: 10, 7: 1}
    wipes = sum(x * y for a, x in totals.items() for d, y in totals.items() if a - d >= 2)
    assert game.forecast("ann", grenades)["Wiped out"] == Fraction(wipes, 36 * 36)
    attacked = game.do("ann", grenades, attack="4 2", defence="3 2")
    assert attacked.aftermath.hurt == tuple((trooper, 3) for trooper in range(1, 11))


def test_a_near_miss_of_such_a_weapon_deals_half_to_every_trooper():
    game = MappedGame()
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", SQUAD, "A2", "Squad")
    game.do("ann", AttackCommand(target="Squad", weapon="APGL"), **MISS)
    assert game.events(Blasted)[0].piece.name == "Squad" and game["Squad"].wounds == (1,) * 10


@pytest.mark.parametrize(
    ("fallen", "rifles", "guns"),
    [("none", 4, 3), ("1, 9", 3, 2), ("1, 2, 3, 4, 5", 2, 3), ("1, 2, 3, 4, 5, 6, 7", 1, 3)],
)
def test_weapons_alike_add_to_their_rof(game, fallen, rifles, guns):
    game.edit("Squad", fallen=fallen)
    shots = [game.do("gm", AttackCommand(attacker="Squad", target="Hunter"), **MISS).shot for _ in range(2)]
    assert [(shot.weapon.name, shot.burst.rof) for shot in shots] == [("assault rifle", rifles), ("machine gun", guns)]


def test_a_squad_hits_a_gear_on_the_vehicles_scale(game):
    attacked = game.do("gm", AttackCommand(attacker="Squad", target="Hunter"), attack="3 2", defence="4 2")
    assert (attacked.attack.total, attacked.blow.damage) == (3 + 2, 2 * (2 + 4))  # standing still


def test_a_weapon_falls_silent_with_its_troopers(game):
    hurt(game, 10, 6)
    with pytest.raises(Refusal, match="nobody left with the machine gun"):
        game.do("gm", AttackCommand(attacker="Squad", target="Hunter", weapon="machine gun"))


def test_one_action_fires_each_weapon_once_at_two_targets_at_most():
    foes = [("bob", "Jäger", place, name) for place, name in (("A3 N", "X"), ("B2 N", "Y"), ("B3 N", "Z"))]
    game = kept(("ann", "Heavy weapons squad", "A1", "Squad"), *foes)

    def fire(weapon, target):
        game.do("ann", AttackCommand(attacker="Squad", target=target, weapon=weapon), **MISS)

    fire("rocket", "X")
    with pytest.raises(Refusal, match="no action left this round, except to fire its assault rifle and anti-Gear"):
        fire("rocket", "Y")
    fire("anti-Gear rifle", "Y")
    view = view_of(game.table, "ann")
    offered = [order for order, _ in with_plans(view, Turn(view).answers()) if isinstance(order, Attack)]
    assert {(order.weapon, game.table.pieces[order.target].name) for order in offered} == {(0, "X"), (0, "Y")}
    fire("assault rifle", "X")
    assert game["Squad"].turn.actions_taken == 1


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (MoveCommand(piece="Squad", actions=2), "one action"),
        (MoveCommand(piece="Squad", evasive=True), "can't evade"),
        (MoveCommand(piece="Squad", hexes=3), "2 hexes at most"),
        (SaturateCommand(attacker="Squad"), "no saturation fire"),
        (AttackCommand(attacker="Squad", target="Hunter", also="new Jäger"), "each weapon at one target"),
    ],
)
def test_what_a_squad_cant_do_is_refused(game, order, cause):
    with pytest.raises(Refusal, match=cause):
        game.do("gm", order)


def test_a_squad_pays_two_at_most_for_a_hex_and_has_no_facing():
    game = MappedGame(strip(".j..."))
    game.deploy("ann", SQUAD, "A1", "Squad")
    with pytest.raises(Refusal, match=r"A3 costs 3 and Squad has 2\. It can reach A2"):
        game.move("Squad", "A3")
    assert (game.move("Squad", "A2").cost, game.where("Squad")) == (2, "A2")


def test_an_attack_holds_a_squad_to_its_speed():
    game = MappedGame()
    game.deploy("ann", SQUAD, "A1", "Squad")
    game.deploy("bob", "Jäger", "A2 N")
    game.do("ann", AttackCommand(target="Jäger"), **MISS)
    with pytest.raises(Refusal, match="has 0, having attacked"):
        game.move("Squad", "B1")
    game.do("ann", NextRound(confirmed=True))
    game.move("Squad", "B1")
    assert game.do("ann", AttackCommand(target="Jäger"), attack="3 2", defence="6 6").attack.total == 3 + 1


def test_a_squad_sees_by_eye_alone_and_has_stealth_against_sensors(game):
    assert [look.way for look in game.do("gm", DetectCommand(unit="Squad", target="Hunter")).looks] == ["sight"]
    looks = game.do("ann", DetectCommand(target="Squad")).looks
    assert [(look.way, look.concealment) for look in looks] == [("sight", 3), ("passive", 2)]


def test_a_squads_call_for_indirect_fire_can_be_jammed():
    game = MappedGame()
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("ann", SQUAD, "A3", "Squad")
    game.deploy("bob", "Iguana", "A4 N")
    game.put(game["Iguana"].emitting("ecm", game["Iguana"].ecm_state.but(on=True, boost=5)))
    rockets = AttackCommand(attacker="Hunter", target="Iguana", spotter="Squad")
    assert not game.do("ann", rockets, comms="5 2").sent.through
    assert game["Squad"].turn.actions_taken == 1


def test_others_see_a_squads_losses_but_not_its_quality_or_weapons(game):
    game.do("gm", AddInfantryCommand(name="Guard", weapons="7 assault rifles, 3x rocket", values={"crew": "Elite"}))
    guard = game.edit("Guard", fallen="2")
    assert [weapon.name for weapon in guard.hands] == ["assault rifle"] * 7 + ["rocket"] * 3
    seen = view_of(game.table, "ann").pieces[guard.id]
    assert (seen.fallen, seen.crew, seen.weapons) == ((2,), "Qualified", game["Squad"].weapons)
    assert {"crew", "armor", "fallen", "rocket troopers"} <= cells(guard).keys()


def riding(**settings):
    game = MappedGame(settings=settings)
    game.deploy("ann", CARRIER, "A1 S", "Carrier")
    game.deploy("ann", SQUAD, "A1", "Squad")
    game.deploy("bob", "Jäger", "A6 N")
    game.do("ann", StartCombat())
    game.do("ann", MountCommand(vehicle="Carrier", character="Squad"))
    return game


def test_a_squad_rides_in_its_carrier_and_each_end_takes_its_move():
    game = riding()
    game.move("Carrier", "A5")
    for who, order, cause in [
        ("ann", DismountCommand(), "whole move"),
        ("ann", AttackCommand(attacker="Squad", target="Jäger"), "aboard Carrier"),
        ("bob", AttackCommand(target="Squad"), "aboard Carrier"),
    ]:
        with pytest.raises(Refusal, match=cause):
            game.do(who, order)
    game.do("ann", NextRound(confirmed=True))
    game.do("ann", DismountCommand())
    assert game.where("Squad") == "A5"
    with pytest.raises(Refusal, match="has 0"):
        game.move("Squad", "A4")
    assert (
        game.do("ann", AttackCommand(attacker="Squad", target="Jäger"), attack="3 2", defence="6 6").attack.total == 3
    )


@pytest.mark.parametrize(
    ("vehicle", "where", "cause"),
    [("Carrier", "A1", "seats one"), ("Other", "A2", "same hex"), ("Truck", "B1", "no carrier")],
)
def test_a_squad_boards_only_a_carrier_with_room_in_its_hex(vehicle, where, cause):
    game = riding()
    game.deploy("ann", CARRIER, "B1 S", "Other")
    game.deploy("ann", "Truck", "B1 S")
    game.deploy("ann", SQUAD, where, "Second")
    with pytest.raises(Refusal, match=cause):
        game.do("ann", MountCommand(vehicle=vehicle, character="Second"))


def test_each_trooper_takes_the_size_of_a_carrier_that_is_destroyed():
    game = riding()
    game.edit("Squad", crew="Veteran", armor="heavy flak", wounds="1, 1")
    game.edit("Carrier", armor=1)
    game.do("bob", AttackCommand(target="Carrier"), attack="6 6", defence="1 1")
    assert game.events(ThrownOut)[0].aftermath.fell == (1, 2)
    assert (game["Squad"].wounds[2:], game.where("Squad")) == ((7,) * 8, "A1")


def test_a_passenger_is_left_on_its_feet_when_its_carrier_is_removed():
    game = riding()
    game.do(actor("ann", automatic=True), RemovePiece(piece=game["Carrier"].id))
    assert (game.where("Squad"), game["Squad"].aboard) == ("A1", None)


@pytest.mark.parametrize("as_it_boarded", ["on", "off"])
def test_under_fog_nobody_else_knows_of_a_passenger(as_it_boarded):
    game = riding(fog=as_it_boarded)
    game.table = game.table.but(settings=game.table.settings.but(fog="on"))
    game.move("Carrier", "A5")
    assert [piece.name for piece in view_of(game.table, "bob").pieces.values()] == ["Carrier", "Jäger"]


def test_a_passengers_only_order_is_to_get_out():
    game = kept(("ann", SQUAD, "A1", "Squad"), ("ann", CARRIER, "A1 S", "Carrier"), ("bob", "Jäger", "A6 N", "Foe"))
    game.do("ann", MountCommand(vehicle="Carrier", character="Squad"))
    game.put(game["Squad"].after_round())
    game.table = game.table.but(turns=game.table.turns.but(done=()))
    view = view_of(game.table, "ann")
    orders = [order for order, _ in with_plans(view, Turn(view, game["Squad"].id).answers())]
    assert [order for order in orders if order.tag != "turn.done"] == [Disembark(squad=game["Squad"].id)]


@pytest.mark.parametrize(("profile", "defence"), [(SQUAD, "6 6"), ("Soldier", "6")])
@pytest.mark.parametrize("watcher", ["Jäger", SQUAD])
def test_those_on_foot_draw_snap_fire_and_then_go_on(profile, defence, watcher):
    game = kept(("ann", "Hunter", "L12 N", "Leader"), ("ann", profile, "A1", "Mover"), ("bob", watcher, "A4", "Foe"))
    game.put(game["Foe"].but(weapons=[game["Foe"].weapons[0].but(range=2, arc="turret")]))
    game.do("bob", GiveOrders(units=[game["Foe"].id], fire="free"))
    first = game.move("Mover", "A3", rolls={"attack": "1 1", "defence": defence})
    [snap] = game.results(Attacked)
    assert (first.halt, snap.shot.measured.hexes, game.where("Mover")) == ("watched", 2, "A3")
