"""A sealed plan is played as its taps would have been. One that no longer holds stops, or does what is sensible."""

from itertools import count, islice

import pytest

from rules.battles.flow import called, computer_to_play, next_step
from rules.battles.plans.draft import draft_of, with_order
from rules.battles.plans.following import planned_step
from rules.battles.plans.orders import BestInSight
from rules.battles.plans.steps import PlanChanged, PlanStopped
from rules.battles.stock import stock_scenario
from rules.computer.matches import plays, steps
from rules.computer.players import choose
from rules.core.refusals import Refusal
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.missions.leaving import LeaveMap
from rules.engine.orders.listing import Turn
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.request import TableRequest
from rules.engine.running import perform
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.planning import Planning, SendOrders
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.saturation.saturate import Saturate
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.map.hexes import Hex
from rules.stargrunt.close_assault.order import CloseAssault
from rules.stargrunt.movement.move import MoveUnitCommand
from tests.support import missions
from tests.support.kept import to_round
from tests.support.plans import CORRIDOR, attack, battle, done, move, send, south_ends, targets, where

WALL = "\n".join(["........."] * 4 + ["xxxxxxx.."] + ["........."] * 4)


class InOrder:
    """The same faces for the first roll, the second and so on, whatever else has been logged between them."""

    def __init__(self):
        self.rolls = count()

    def faces(self, label, sides, rerolls, *, secret):
        return SeededDice(b"", b"", str(next(self.rolls))).faces("", sides, rerolls, secret=False)


def played(table, player, order, dice):
    """The order and its automatic steps, or with none the plan's next."""
    step = (player, order) if order else planned_step(table)
    while step:
        table = perform(step[1], ActionContext(table, step[0], "step", dice)).table
        step = next_step(table)
    return table


@pytest.mark.parametrize("name", ["duel", "patrol", "checkpoint", "firefight"])
def test_a_plan_that_holds_is_played_as_its_taps_would_have_been(name):
    compared = 0
    for outcome in islice(steps(stock_scenario(name, "1"), ("rookie", "rookie"), "1"), 8, 90, 5):
        table = outcome.table
        if next_step(table) or not (table.battle and isinstance(awaited(table)[0], KeptActivation)):
            continue
        player, side = computer_to_play(table)[0], awaited(table)[0].side
        draft = draft_of(view_of(table, player.id))
        unit = Turn(view_of(table, player.id)).unit
        while unit.id in Turn(draft).ready:
            only = draft.but(waits=[draft.waits[0].but(decision=draft.waits[0].decision.but(ready=[unit.id]))])
            draft = with_order(draft, unit.id, choose("rookie", only, ""))
        tapped, planned = table, played(table, player, SendOrders(side=side, orders=draft.plan), None)
        by_taps, by_plan = InOrder(), InOrder()
        for order in draft.plan.orders:
            if not ((step := planned_step(planned)) and step[1].tag == "plan.follow"):
                break
            tapped = played(tapped, player, TableRequest.unpack(order.order), by_taps)
            planned = played(planned, None, None, by_plan)
            if planned.battle:
                assert planned.but(battle=planned.battle.with_force(side, plan=None)) == tapped
                compared += 1
    assert compared > 2


def test_a_plan_waits_for_its_turn_and_then_needs_nobody():
    game = battle("North Hunter E1 S", "South Jäger E8 N")
    send(game, move(game, "Hunter 1", "E3"), attack(game, "Hunter 1", "Jäger 1"), done(game, "Hunter 1"))
    assert (where(game, "Hunter 1"), game.waiting) == ("E1", [("bob", "act")])
    south_ends(game)
    assert (where(game, "Hunter 1"), targets(game), game.table.round) == ("E3", ["Jäger 1"], 2)


def test_units_act_in_the_order_in_which_they_were_planned():
    game = battle("North Hunter E1 S", "North Cheetah F1 S", "South Mammoth E5 N")
    send(game, *((name, BestInSight(unit=game[name].id)) for name in ("Cheetah 1", "Hunter 1")))
    south_ends(game)
    assert [result.shot.attacker.name for result in game.results(Attacked)] == ["Cheetah 1", "Hunter 1"]


def test_it_stops_and_asks_when_its_side_has_seen_something():
    game = battle("North Hunter I1 S", "South Jäger G6 N", terrain=WALL, settings="{}")
    send(game, move(game, "Hunter 1", "I2"), done(game, "Hunter 1"))
    game.do("bob", move(game, "Jäger 1", "I4")[1].but(press_on=True))
    south_ends(game)
    assert [it.why for it in game.results(PlanStopped)] == ["Your side has seen Jäger 1"]
    assert (where(game, "Hunter 1"), [it.side for it in called(game.table)]) == ("I1", ["North"])


def test_it_stops_and_asks_when_its_side_has_lost_something():
    game = battle("North Hunter E1 S", "North Cheetah A1 S", "South Jäger E8 N")
    send(game, move(game, "Hunter 1", "E3"), done(game, "Hunter 1"))
    game.put(game["Cheetah 1"].damaged(destroyed=True))
    south_ends(game)
    assert [it.why for it in game.results(PlanStopped)] == ["Your side has lost Cheetah 1"]


@pytest.mark.parametrize("waits", [True, False])
def test_a_target_that_has_fallen_stops_it_or_gives_way_to_the_next_best(waits):
    game = battle("North Hunter E1 S", "South Jäger E4 N", "South Jäger F3 N", "South Jäger I9 N")
    send(game, attack(game, "Hunter 1", "Jäger 1"), done(game, "Hunter 1"), waits=waits)
    game.put(game["Jäger 1"].damaged(destroyed=True))
    south_ends(game)
    assert (targets(game), len(game.results(PlanStopped))) == (([], 1) if waits else (["Jäger 2"], 0))
    assert [it.change for it in game.results(PlanChanged)] == ([] if waits else ["Hunter 1 fires at Jäger 2 instead"])


@pytest.mark.parametrize("waits", [True, False])
def test_it_never_walks_into_fire_that_its_planner_didnt_know_of(waits):
    game = battle("North Hunter E1 S", "South Jäger E6 N", terrain=CORRIDOR)
    send(game, move(game, "Hunter 1", "E5"), done(game, "Hunter 1"), waits=waits)
    game.do("bob", Saturate(firer=game["Jäger 1"].id, weapon=0, hex=Hex.named("E4")))
    south_ends(game)
    [told] = game.results(PlanStopped if waits else PlanChanged)
    assert (where(game, "Hunter 1"), told.why) == ("E1" if waits else "E3", "Its way now leads through fire or mines")


def test_fire_that_its_planner_knew_of_is_their_own_choice():
    game = battle("North Hunter E1 S", "North Truck E1 S", "South Jäger E6 N", terrain=CORRIDOR)
    game.do("bob", Saturate(firer=game["Jäger 1"].id, weapon=0, hex=Hex.named("E4")))
    send(game, move(game, "Hunter 1", "E5"), done(game, "Hunter 1"))
    south_ends(game)
    assert where(game, "Hunter 1") in ("E4", "E5") and not game.results(PlanChanged | PlanStopped)


def test_a_squad_that_has_been_suppressed_sees_to_that_first():
    game = battle("North Regular_squad E1", "South Regular_squad E9", game="stargrunt")
    squad = game["Regular squad 1"]
    send(game, (squad.name, MoveUnitCommand(squad=squad.ref, to="E3")), waits=False)
    game.put(squad.but(suppression=1))
    south_ends(game)
    assert game.results(PlanChanged)[0].change == "Regular squad 1 must get ready first"
    assert "squad unsuppress" in [outcome.command for outcome in game.outcomes]


def test_units_with_no_orders_are_left_to_their_player_unless_they_said_not_to_wait():
    for waits, fired in ((True, []), (False, ["Mammoth 1"])):
        game = battle("North Hunter E1 S", "North Hunter F1 S", "South Mammoth E5 N")
        send(game, done(game, "Hunter 1"), waits=waits)
        south_ends(game)
        assert (targets(game), game.ready == ["Hunter 2"]) == (fired, waits)


def test_a_draft_harms_nobody_and_shows_nothing_new():
    game = battle("North Hunter I1 S", "South Jäger I4 N", "South Jäger A9 N", terrain=WALL, settings="{}")
    view = view_of(game.table, "ann")
    draft = with_order(draft_of(view), game["Hunter 1"].id, attack(game, "Hunter 1", "Jäger 1")[1])
    assert (
        draft.pieces[game["Jäger 1"].id] == view.pieces[game["Jäger 1"].id]
        and draft.pieces.keys() == view.pieces.keys()
    )
    with pytest.raises(Refusal, match="action"):
        with_order(draft, game["Hunter 1"].id, attack(game, "Hunter 1", "Jäger 1")[1].but(weapon=1))


def test_a_draft_takes_no_correction():
    game = battle("North Hunter E1 S", "South Jäger E4 N")
    with pytest.raises(Refusal, match="correction"):
        send(game, ("Hunter 1", attack(game, "Hunter 1", "Jäger 1")[1].but(modifier=3)))


@pytest.mark.parametrize("viewer", ["bob", None])
def test_a_sealed_plan_changes_nothing_in_anybody_elses_view(viewer):
    game = battle("North Hunter E1 S", "South Jäger E8 N")
    before = view_of(game.table, viewer)
    send(game, move(game, "Hunter 1", "E3"))
    assert view_of(game.table, viewer) == before and game.outcome.kept_secret


def test_nobody_sends_orders_for_the_other_side_or_another_round():
    game = battle("North Hunter E1 S", "South Jäger E8 N")
    plan = draft_of(view_of(game.table, "ann")).plan
    for who, orders in (("bob", plan), ("ann", plan.but(round=2))):
        with pytest.raises(Refusal):
            game.do(who, SendOrders(side="North", orders=orders))


def test_by_rounds_nothing_happens_until_both_have_sent_and_no_piece_acts_outside_its_plan():
    game = battle("North Hunter E1 S", "South Jäger E8 N", pace="rounds")
    send(game, move(game, "Hunter 1", "E3"), done(game, "Hunter 1"))
    assert (game.table.round, game.waiting) == (0, [("bob", "plan the round")])
    send(game, done(game, "Jäger 1"), who="bob")
    assert (game.table.round, where(game, "Hunter 1"), len(game.waiting)) == (2, "E3", 2)
    for order in (move(game, "Hunter 1", "E4")[1], SwitchSensors(unit=game["Hunter 1"].id, on=True)):
        with pytest.raises(Refusal, match="part of your plan"):
            game.do("ann", order)


@pytest.mark.parametrize("name", ["patrol", "convoy", "intercept", "checkpoint", "roadblock", "rescue"])
def test_by_rounds_any_plans_play_a_round_through_and_ask_nothing(name):
    for play in plays(stock_scenario(name, "2"), ("random", "random"), "2", pace="rounds"):
        table = play.outcome.before
        if table.round > 2:
            break
        if table.round and not play.actor.automatic:
            assert isinstance(awaited(table)[0], Planning) and isinstance(play.order, SendOrders)
    assert table.round > 1


def test_a_plan_goes_on_after_a_unit_that_leaves_the_map():
    game = missions.battle(missions.RUNNER, missions.EXIT, 'kind = "hold"; hexes = ["E2"]')
    leaving = "Runner", LeaveMap(unit=game["Runner"].id)
    game.do("ann", GiveOrdersCommand(initiative="level", first="me"))
    send(game, leaving, move(game, "Hunter 1", "A2"), waits=False)
    to_round(game, 2)
    assert (where(game, "Hunter 1"), game.table.battle.forces["North"].gone[0].unit.name) == ("A2", "Runner")


def test_a_drafted_charge_leaves_both_squads_in_hexes_of_their_own():
    game = battle("North Elite_squad E4", "South Green_squad E5", game="stargrunt")
    squad, foe = game.table.pieces.values()
    draft = with_order(draft_of(view_of(game.table, "ann")), squad.id, CloseAssault(squad=squad.id, target=foe.id))
    assert [str(draft.position(unit).hex) for unit in (squad, foe)] == ["E4", "E5"]
