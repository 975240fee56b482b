from itertools import islice

import pytest

from rules.battles.flow import computer_to_play, next_step
from rules.battles.stock import stock_scenario
from rules.computer.matches import play_out, steps
from rules.computer.players import choose
from rules.engine.orders.listing import Turn
from rules.engine.viewing import view_of
from rules.heavy_gear.movement.drive import Drive
from rules.map.hexes import Hex
from rules.map.layout import Position
from tests.support.kept import turn_of_north

LEVELS = ("random", "rookie", "veteran", pytest.param("elite", marks=pytest.mark.heavy))


def tampered(table, view):
    """The table with every enemy that the viewer can't see moved and hurt, and every enemy's secrets changed."""
    positions = dict(table.map.positions)
    for piece in [piece for piece in table.pieces.values() if not view.controls(piece)]:
        changed = piece.but(crew="Elite", weapons=(), armor=piece.armor + 9)
        if not view.knows(piece) and piece.id in positions:
            positions[piece.id] = positions[piece.id].but(hex=Hex(0, 0))
            changed = changed.damaged(armor=3)
        table = table.with_piece(changed)
    return table.but(map=table.map.but(positions=positions))


@pytest.mark.parametrize("level", LEVELS)
def test_what_a_player_cant_see_doesnt_change_its_choice(level):
    hidden = 0
    for outcome in islice(steps(stock_scenario("night-ambush", "a"), (level, level), "a"), 0, 60, 3):
        if not next_step(outcome.table) and (due := computer_to_play(outcome.table)):
            view = view_of(outcome.table, due[0].id)
            hidden += len(view.pieces) < len(outcome.table.pieces)
            assert choose(level, view_of(tampered(outcome.table, view), due[0].id), "1") == choose(level, view, "1")
    assert hidden > 5


@pytest.mark.parametrize("level", ["rookie", "veteran", "elite"])
def test_the_dice_to_come_dont_change_a_choice(level):
    def first_order(dice):
        game = turn_of_north("North Hunter E1 S", "South Jäger E8 N")
        game.seed = dice
        before = game.table
        game.do("ann", choose(level, view_of(game.table, "ann"), dice.decode()))
        return game.outcome.command, game.where("Hunter 1"), before

    assert first_order(b"lucky") == first_order(b"unlucky")


def activation(game, level):
    """North's orders until the turn passes."""
    orders = []
    while game.waiting == [("ann", "act")]:
        orders.append(choose(level, view_of(game.table, "ann"), ""))
        game.do("ann", orders[-1])
    return orders


def test_the_rookie_heads_for_the_nearest_of_enemy_and_objective_at_combat_speed():
    game = turn_of_north("North Hunter A1 S", "South Jäger A14 N", terrain="\n".join(".." for _ in range(14)))
    [move, *_] = activation(game, "rookie")
    assert isinstance(move, Drive) and game.where("Hunter 1") == "A7 S"  # a Hunter rolls 6

    game = turn_of_north("North Hunter A1 SE", "South Jäger A9 N", objectives='["D2"]')
    activation(game, "rookie")
    assert game.where("Hunter 1").startswith("D2")


def test_the_rookie_takes_the_attack_with_the_most_expected_damage():
    game = turn_of_north("North Hunter E1 S", "South Jäger E3 N")
    game.put(game["Hunter 1"].damaged(immobilised=True))
    hunter = game["Hunter 1"]
    popgun, cannon = (hunter.weapons[0].but(name=name, dm=dm, rof=0) for name, dm in (("popgun", 3), ("cannon", 20)))
    game.put(hunter.but(weapons=(popgun, cannon, popgun.but(name="other"))))
    assert activation(game, "rookie")[0].weapon == 1


def test_the_veteran_takes_an_objective_in_the_last_round_rather_than_a_better_shot():
    game = turn_of_north("North Hunter E5 S", "South Jäger E9 N", last=True, objectives='["E1"]')
    *_, move = (order for order in activation(game, "veteran") if isinstance(order, Drive) and order.waypoints)
    assert move.waypoints[-1].distance(Hex.named("E1")) <= 1


def test_the_veteran_fires_over_a_hill_at_what_a_friend_has_seen():
    terrain = "\n".join(["x" * 8 + "." if row == 2 else "." * 9 for row in range(9)])
    game = turn_of_north("North Cheetah B5 S", "North Grizzly B2 S", "South Jäger B6 N", terrain=terrain)
    game.put(game["Grizzly 1"].damaged(immobilised=True))
    game.put(game["Cheetah 1"].damaged(immobilised=True, disarmed=True))
    assert any(getattr(order, "indirect", False) for order in activation(game, "veteran"))


def test_at_night_the_veteran_lights_up_only_what_cant_hide():
    played = steps(stock_scenario("night-ambush", "a"), ("veteran", "veteran"), "a")
    table = next(outcome.table for outcome in played if outcome.table.turns.side)
    lit = {piece.name for piece in table.pieces.values() if piece.active_sensors}
    assert "Hunter 1" in lit and not any(piece.hidden and piece.name in lit for piece in table.pieces.values())


def test_the_same_seed_gives_the_same_battle():
    duel = stock_scenario("duel", "")
    assert len({str(play_out(duel, ("random", "veteran"), "again")) for _ in range(2)}) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_it_cant_tell_a_hidden_squad_from_its_dummy(level):
    swaps = 0
    for outcome in islice(steps(stock_scenario("roadblock", "a"), (level, level), "a"), 30):
        table, due = outcome.table, None if next_step(outcome.table) else computer_to_play(outcome.table)
        view = due and view_of(table, due[0].id)
        unseen = [
            p for p in table.pieces.values() if view and p.hidden and p.dummy and not p.proven and not view.knows(p)
        ]
        for piece in unseen[:1]:
            positions = table.map.positions | {piece.id: Position(hex=Hex.named(piece.dummy))}
            swapped = table.with_piece(piece.but(dummy=str(table.position(piece)))).but(
                map=table.map.but(positions=positions)
            )
            assert choose(level, view_of(swapped, due[0].id), "1") == choose(level, view, "1")
            swaps += 1
    assert swaps


@pytest.mark.parametrize("levels", [("veteran", "rookie"), pytest.param(("elite", "elite"), marks=pytest.mark.heavy)])
@pytest.mark.parametrize("name", ["patrol", "checkpoint", "roadblock"])
def test_it_gives_only_orders_that_a_panel_lists_though_it_may_pick_its_own_facing(name, levels):
    def but_for_facing(order):
        # The elite also gives what a person would type: a way round, more targets, or a speed to go on at.
        typed = {"waypoints", "also", "speed"} if "elite" in levels else set()
        return order.tag, getattr(order, "waypoints", ())[-1:], order.model_dump(exclude={"facing", *typed})

    given = set()
    for outcome in islice(steps(stock_scenario(name, "a"), levels, "a"), 40):
        if not next_step(outcome.table) and (due := computer_to_play(outcome.table)):
            view = view_of(outcome.table, due[0].id)
            order = choose(due[1], view, "")
            listed = (each for unit in ["", *view.pieces] for each in Turn(view, unit).orders())
            assert but_for_facing(order) in map(but_for_facing, listed)
            given.add(order.tag)
    assert len(given) >= 3
