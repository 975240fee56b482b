"""Calls for reserves, artillery and air strikes."""

import pytest

from rules.actions.rounds import NextRound
from rules.battles.ending import BattleEnded
from rules.computer.matches import steps
from rules.core.refusals import Refusal
from rules.engine.missions import reserves
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.turns.waiting import awaited, passing
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.blast import Blasted, Scattered
from rules.heavy_gear.models.vehicle_parts import Emission
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.support import calling
from rules.heavy_gear.support.calling import CallAirStrike, CallReserves, SupportCommand
from rules.heavy_gear.support.landing import FireLanded, TargetLost
from rules.heavy_gear.tactics import combined_arms
from rules.map.names import parse_hex
from tests.support.battles import mission
from tests.support.game import actor
from tests.support.kept import joined
from tests.support.mapped import MappedGame, strip

NEXT = NextRound(confirmed=True)
ON_CALL = 'profile = "Iguana"; name = "Late"; side = "North"; arrives = "call"; edge = "N"'


def artillery(target):
    return SupportCommand(kind="artillery", target=target)


def field(ground=".........", **settings):
    """Ann's Hunter looks down a strip at Bob's Foe, which is too well armored to be harmed."""
    game = MappedGame(strip(ground), settings)
    game.deploy("ann", "Hunter", "A1 S")
    game.deploy("bob", "Jäger", "A4 N", "Foe", armor=200)
    return game


def battle(*tables, pieces=("North Hunter A1 S", "South Jäger A4 N"), rounds=3):
    """At North's first activation. North has one mission of each kind."""
    scenario = mission(*tables, pieces=pieces, rounds=rounds, support="{ North = { artillery = 1, air = 1 } }")
    game = joined(scenario, side="North")
    game.do("ann", GiveOrdersCommand(first="me", initiative="level"))
    game.do("bob", GiveOrdersCommand(first="them", initiative="level"))
    return game


def finish_round(game):
    now = game.table.round
    while game.table.battle and game.table.round == now:
        who = game.waiting[0][0]
        game.do(who, passing(game.table, actor(who)))


def test_artillery_lands_at_the_end_of_the_next_round_on_all_beside_its_hex():
    game = field()
    assert game.do("ann", artillery("A5")).mission.cap == 4  # by eye, by day and close by
    game.do("ann", NEXT)
    assert not game.events(FireLanded)
    game.do("ann", NEXT, artillery="6 6", scoped_defence="5 2")
    [blasted] = game.events(Blasted)
    assert (blasted.defence.total, blasted.blow.won_by, blasted.blow.damage) == (5 - 3, 5, 4 * 18)
    assert not battlefield(game.table).missions


@pytest.mark.parametrize(("face", "landed", "damage"), [(1, "A3", [9]), (4, "A7", [])])
def test_artillery_scatters_a_hex_for_each_point_that_it_misses_by(face, landed, damage):
    game = field()
    game.do("ann", artillery("A5"))
    game.do("ann", NEXT)
    game.do("ann", NEXT, artillery="2 2", scatter=face)
    assert (str(game.events(Scattered)[0].hex), [it.blow.damage for it in game.events(Blasted)]) == (landed, damage)


def test_artillery_needs_a_line_to_its_hex():
    with pytest.raises(Refusal, match="line to A6 is blocked"):
        field("....x....").do("ann", artillery("A6"))


@pytest.mark.parametrize(("hexes", "dice"), [(1, {"scoped_defence": "6 6"}), (2, {})])
def test_without_a_map_artillery_falls_where_its_target_stood(gears, hexes, dice):
    assert gears.do("ann", artillery("Jäger")).mission.cap is None  # as this is the RPG
    gears.do("gm", NEXT)
    gears.do("gm", MoveCommand(piece="Jäger", hexes=hexes))
    gears.do("gm", NEXT, artillery="4 2", **dice)
    assert len(gears.events(Blasted)) == len(dice)


def test_an_air_strike_lands_at_the_end_of_the_round_wherever_its_target_has_gone():
    game = field()
    game.do("ann", SupportCommand(kind="air", target="Foe"))
    game.move("Foe", "A3")
    game.do("ann", NEXT, air="4 2", scoped_defence="5 2")
    assert game.events(Blasted)[0].blow.damage == (4 + 1 - (5 - 2)) * 20


def test_an_air_strike_is_guided_by_a_tag():
    game = field()
    game.do("ann", SupportCommand(kind="air", target="Foe"))
    game.put(game["Foe"].this_turn(tagged_by=[game["Hunter"].side]))
    game.do("ann", NEXT, air="4 2", scoped_defence="6 6")
    assert game.events(FireLanded)[0].check.total == 4 + 1 + 2


def test_an_air_strike_is_lost_with_the_sight_of_its_target():
    game = field("....x....")
    game.do("ann", SupportCommand(kind="air", target="Foe"))
    game.table = game.table.with_position(game["Foe"], game.table.position(game["Foe"]).but(hex=parse_hex("A8")))
    game.do("ann", NEXT)
    assert game.events(TargetLost)


@pytest.mark.parametrize(("face", "left"), [(4, 1), (5, 0)])
def test_a_jammed_call_costs_the_action_and_no_mission(face, left):
    game = battle()
    game.put(game["Jäger 1"].but(ecm=2, ecm_state=Emission(on=True, boost=4)))
    game.seed = None
    game.do("ann", artillery("A4"), comms=face)
    assert (game["Hunter 1"].turn.actions_taken, reserves.support_left(game.table, "North", "artillery")) == (1, left)


def test_a_side_has_only_so_many_missions_and_the_enemy_doesnt_know_of_them():
    game = battle()
    game.do("ann", artillery("A4"))
    assert [len(battlefield(view_of(game.table, who)).missions) for who in ("ann", "bob", None)] == [1, 0, 0]
    finish_round(game)
    with pytest.raises(Refusal, match="no artillery mission left"):
        game.do("ann", artillery("A4"))


def test_fire_lands_before_a_battles_last_round_is_judged_and_none_is_called_for_after():
    game = battle(rounds=1)
    with pytest.raises(Refusal, match="after the battle's last round"):
        game.do("ann", artillery("A4"))
    game.do("ann", SupportCommand(kind="air", target="Jäger 1"))
    finish_round(game)
    assert [type(it.result) for it in game.outcomes[-2:]] == [FireLanded, BattleEnded]


def test_with_kept_turns_those_under_the_fire_are_asked_how_they_defend():
    game = battle()
    game.do("bob", GiveOrdersCommand(defend="ask"))
    game.do("ann", SupportCommand(kind="air", target="Jäger 1"))
    while awaited(game.table)[0].task == "act":
        game.do(game.waiting[0][0], passing(game.table, actor(game.waiting[0][0])))
    assert (game.waiting, game.table.round) == ([("bob", "defend")], 1)


def test_reserves_enter_as_the_next_round_opens_and_the_computer_calls_them():
    game = battle(ON_CALL)
    [order] = combined_arms.necessities(view_of(game.table, "ann"), game["Hunter 1"])
    assert isinstance(order, CallReserves)
    game.do("ann", order)
    assert "Late" not in [piece.name for piece in game.table.pieces.values()]
    finish_round(game)
    assert game.table.position(game["Late"]).hex.row == 0


@pytest.mark.parametrize(("friend", "calls"), [("I1", {"air", "artillery"}), ("A3", {"air"})])
def test_the_computer_calls_fire_but_not_onto_its_friends(friend, calls):
    game = battle(pieces=("North Hunter A1 S", f"North Truck {friend} S", "South Jäger A4 N"))
    game.put(game["Jäger 1"].but(hexes=0))
    view = view_of(game.table, "ann")
    strikes = combined_arms.strikes(view, game["Hunter 1"], [view.pieces[game["Jäger 1"].id]])
    assert {strike.order.tag.removeprefix("hg.call-") for strike in strikes} - {"hg.ram"} == calls


@pytest.mark.parametrize(("friend", "under"), [("A4", {"Jäger 1", "Truck 1"}), ("A3", {"Jäger 1"})])
def test_a_friend_in_its_targets_hex_is_under_an_air_strike(friend, under):
    game = battle(pieces=("North Hunter A1 S", "North Truck I1 S", "South Jäger A4 N"))
    game.table = game.table.with_position(
        game["Truck 1"], game.table.position(game["Truck 1"]).but(hex=parse_hex(friend))
    )
    plan = CallAirStrike(caller=game["Hunter 1"].id, target=game["Jäger 1"].id).plan(game.table, actor("ann"))
    assert {unit.name for unit in calling.under(game.table, plan)} == under


def test_the_computer_fetches_a_far_squad_and_lets_it_out_near_the_enemy():
    pieces = ("North Infantry_carrier B1 S", "North Infantry_squad A1", "South Mammoth I9 N")
    game = battle(pieces=pieces)

    def wish():
        return next(combined_arms.rides(view_of(game.table, "ann"), awaited(game.table)[0]), None)

    game.table = game.table.but(settings=game.table.settings.but(fog="off"))
    for tag in ("hg.drive", "hg.embark"):
        assert wish().tag == tag
        game.do("ann", wish())
    finish_round(game)
    assert wish() is None
    carrier = game["Infantry carrier 1"]
    game.table = game.table.with_position(carrier, game.table.position(carrier).but(hex=parse_hex("H7")))
    assert wish().tag == "hg.disembark"


@pytest.mark.parametrize("levels", [("veteran", "rookie"), ("rookie", "veteran")])
def test_the_computer_fights_with_squads_and_calls_its_support(levels):
    pieces = ("North Infantry_carrier B1 S", "North Infantry_squad A1", "North Heavy_weapons_squad E3")
    pieces += ("South Infantry_squad E6", "South Assault_tank F8 N", "South Truck I9 N")
    scenario = mission(ON_CALL, pieces=pieces, rounds=4, support="{ North = { artillery = 1, air = 1 } }")
    played = list(steps(scenario, levels, "1"))
    assert isinstance(played[-1].result, BattleEnded)
    assert {"support reserves", "support air", "attack"} <= {outcome.command for outcome in played}


@pytest.mark.parametrize(("order", "bonus"), [("hold", 0), ("free", 2)])
def test_a_standing_order_spends_on_the_defence_against_a_blast(order, bonus):
    game = battle()
    game.put(game["Jäger 1"].but(armor=200))
    game.do("bob", GiveOrdersCommand(defend=order))
    game.do("ann", SupportCommand(kind="air", target="Jäger 1"))
    game.do("ann", passing(game.table, actor("ann")))
    game.seed = None
    game.do("bob", passing(game.table, actor("bob")), air="6 2", scoped_defence="5 2", **{"roll-off": "6 1"})
    [blasted] = [event for outcome in game.outcomes for event in outcome.events if isinstance(event, Blasted)]
    assert blasted.defence.total == 5 - 3 + bonus
