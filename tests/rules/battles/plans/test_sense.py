"""A plan does nothing absurd when things have changed, and a draft supposes nothing that it shouldn't."""

import pytest

from rules.battles.plans.draft import draft_of, with_order
from rules.battles.plans.following import planned_step
from rules.battles.plans.orders import BestInSight
from rules.battles.plans.steps import PlanChanged, PlanStopped
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.models.plan import Plan
from rules.engine.orders.listing import Turn
from rules.engine.running import perform
from rules.engine.turns.planning import SendOrders
from rules.engine.turns.waiting import passing
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.infantry.riding import Embark
from rules.heavy_gear.models.battlefield import FireMission
from rules.heavy_gear.saturation.holding import LiftZone
from rules.heavy_gear.saturation.saturate import Saturate
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex
from rules.stargrunt.close_assault.order import CloseAssault
from rules.stargrunt.ground.smoke import ThrowSmoke
from rules.stargrunt.models.state import Minefield, StargruntState
from rules.stargrunt.movement.passengers import Disembark
from tests.support.game import actor
from tests.support.plans import CORRIDOR, battle, done, move, send, south_ends, targets, where


def place(game, name, to):
    game.table = game.table.with_position(game[name], game.table.position(game[name]).but(hex=Hex.named(to)))


def with_state(game, state):
    game.table = game.table.but(games=game.table.games | {state.kind: state})


def lay_mines(game, at):
    field = Minefield(hex=Hex.named(at), side="South", kind="mixed", shown=True)
    with_state(game, game.table.state(StargruntState).but(minefields=[field]))


def saturate(game, name, at):
    return name, Saturate(firer=game[name].id, weapon=0, hex=Hex.named(at))


def test_fire_that_its_planner_knew_of_doesnt_excuse_more():
    game = battle("North Hunter E1 S", "South Jäger E6 N", "South Jäger E7 N", terrain=CORRIDOR)
    game.do("bob", saturate(game, "Jäger 1", "E4")[1])
    send(game, move(game, "Hunter 1", "E5"), done(game, "Hunter 1"))
    game.do("bob", saturate(game, "Jäger 2", "E3")[1])
    south_ends(game)
    assert (where(game, "Hunter 1"), len(game.results(PlanStopped))) == ("E1", 1)


def test_a_charge_doesnt_go_through_mines_that_have_been_found_since():
    game = battle("North Regular_squad E3", "South Regular_squad E6", game="stargrunt", terrain=CORRIDOR)
    squad, enemy = game["Regular squad 1"], game["Regular squad 2"]
    send(game, (squad.name, CloseAssault(squad=squad.id, target=enemy.id)), waits=False)
    lay_mines(game, "E5")
    south_ends(game)
    assert (where(game, squad.name), len(game.results(PlanChanged))) == ("E3", 1)


def test_a_squad_doesnt_get_out_into_mines_that_have_been_found_since():
    game = battle("North APC E2 S", "North Regular_squad E1", "South Regular_squad A9", game="stargrunt")
    carrier, squad, _ = game.table.pieces.values()
    game.put(squad.but(aboard=carrier.id))
    place(game, squad.name, "E2")
    send(game, (squad.name, Disembark(unit=squad.id, to=Hex.named("E3"))))
    lay_mines(game, "E4")
    south_ends(game)
    assert [it.why for it in game.results(PlanStopped)] == ["Its way now leads through fire or mines"]


def test_smoke_is_still_thrown_beside_a_friend():
    game = battle("North Regular_squad E3", "North Regular_squad A1", "South Regular_squad E9", game="stargrunt")
    squad = game["Regular squad 1"]
    send(game, (squad.name, ThrowSmoke(unit=squad.id, hex=Hex.named("E4"))))
    place(game, "Regular squad 2", "E5")
    south_ends(game)
    assert "smoke" in [outcome.command for outcome in game.outcomes]


@pytest.mark.parametrize(("enemy_at", "stops"), [("D5", False), ("F5", True)])
def test_a_blast_doesnt_follow_its_target_to_a_friends_side(enemy_at, stops):
    game = battle("North Hunter E3 S", "North Truck F6 S", "South Jäger D5 N")
    hunter = game["Hunter 1"]
    game.put(hunter.but(weapons=[hunter.weapons[0].but(area=1)]))
    send(game, (hunter.name, Attack(attacker=hunter.id, target=game["Jäger 1"].id)))
    place(game, "Jäger 1", enemy_at)
    south_ends(game)
    why = ["Truck 1 is now too near where its fire would fall"]
    assert (targets(game), [it.why for it in game.results(PlanStopped)]) == (([], why) if stops else (["Jäger 1"], []))


def test_a_passenger_with_no_orders_stays_aboard():
    game = battle("North Infantry_carrier E3 S", "North Infantry_squad E3", "South Truck E4 N", "South Mammoth A9 S")
    south_ends(game)
    squad, carrier = game["Infantry squad 1"], game["Infantry carrier 1"]
    game.do("ann", Embark(squad=squad.id, carrier=carrier.id))
    game.do("ann", passing(game.table, actor("ann")))
    send(game, done(game, carrier.name), waits=False)
    south_ends(game)
    assert game.table.round == 3 and crew.carrier(game.table, game[squad.name]).id == carrier.id


def test_a_draft_doesnt_count_on_fire_that_is_yet_to_land():
    game = battle("North Hunter E1 S", "South Truck E5 N")
    game.table = game.table.but(turns=game.table.turns.but(done=[game["Hunter 1"].id]))
    mission = FireMission(id="m", side="North", kind="artillery", round=1, hex=Hex.named("E5"))
    with_state(game, battlefield(game.table).but(missions=[mission]))
    draft = draft_of(view_of(game.table, "ann"))
    assert (draft.round, draft.pieces[game["Truck 1"].id].damage) == (2, game["Truck 1"].damage)


def test_a_draft_doesnt_offer_to_lift_a_zone_that_is_only_planned():
    game = battle("North Hunter E1 S", "South Jäger E6 N")
    draft = with_order(draft_of(view_of(game.table, "ann")), game["Hunter 1"].id, saturate(game, "Hunter 1", "E4")[1])
    assert battlefield(draft).zones and not any(isinstance(order, LiftZone) for order in Turn(draft).orders())


def test_a_reopened_plan_has_no_orders_for_units_that_are_done():
    game = battle("North Hunter E1 S", "North Truck A1 S", "South Mammoth E5 N")
    send(game, ("Hunter 1", BestInSight(unit=game["Hunter 1"].id)))
    south_ends(game)
    assert (game.ready, draft_of(view_of(game.table, "ann")).plan.orders) == (["Truck 1"], ())


def test_by_rounds_no_plan_can_be_changed_once_the_round_has_begun_to_play():
    game = battle("North Truck E1 S", "South Truck E8 N", pace="rounds")
    for who in ("ann", "bob", "ann"):
        send(game, who=who)
    last = SendOrders(side="South", orders=Plan(round=2))
    game.table = perform(last, ActionContext(game.table, actor("bob"), "last")).table
    with pytest.raises(Refusal, match="too late"):
        game.do("bob", last)


def test_by_rounds_a_side_that_has_lost_its_player_is_waited_for():
    game = battle("North Hunter E1 S", "South Jäger E8 N", pace="rounds")
    send(game)
    session = game.table.session
    game.table = game.table.but(
        session=session.but(seats=session.seats | {"ann": session.seat("ann").but(barred=True)})
    )
    send(game, who="bob")
    assert (game.table.round, game.waiting, planned_step(game.table)) == (1, [], None)
