"""What the computer expects of a hex, and which attacks are listed, against the rules themselves."""

from itertools import islice, permutations, product

import pytest

from rules.battles.flow import computer_to_play, next_step
from rules.battles.stock import stock_scenario
from rules.computer.matches import steps
from rules.engine.orders.listing import with_plans
from rules.engine.viewing import view_of
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import FULL_ROF, Attack, attacks
from rules.heavy_gear.tactics.judgement import HeavyGearTactics
from tests.support.gear_rounds import field, opened


def best_direct_shot(game, name, target):
    view = view_of(game.table, game[name].owner)
    direct = (attack for attack in attacks(view, game[name], [view.latest(game[target])]) if not attack.indirect)
    return max((prospects.of_shot(view, shot).share for _, shot in with_plans(view, direct)), default=0)


@pytest.mark.parametrize(("arc", "bears"), [("turret", True), ("rear", True), ("forward", False)])
def test_the_computer_rates_a_shot_to_the_rear_by_the_weapons_arc(arc, bears):
    game = field(["Hunter A3 S"], ["Jäger A1 S"])
    game.put(game["Hunter"].but(weapons=[game["Hunter"].weapons[0].but(arc=arc)]))
    view = view_of(opened(game).table, "ann")
    tactics = HeavyGearTactics(view)
    rated = tactics.firepower(tactics.staying(game["Hunter"]), view.pieces[game["Jäger"].id])
    assert (rated > 0) == bears
    assert rated == best_direct_shot(game, "Hunter", "Jäger")


def test_the_computer_expects_of_each_hex_the_shot_that_it_has_on_getting_there():
    game = opened(field(["Hunter C1 S"], ["Jäger D7 N"]))
    start, view = game.table, view_of(game.table, "ann")
    tactics, rated = HeavyGearTactics(view), set()
    for stance in list(tactics.moves(game["Hunter"]))[::3]:
        game.table = start
        game.do("ann", tactics.move_order(stance))
        rated.add(share := tactics.firepower(stance, view.pieces[game["Jäger"].id]))
        assert share == best_direct_shot(game, "Hunter", "Jäger")
    assert len(rated) > 3


def test_no_legal_attack_goes_unlisted():
    found = 0
    for outcome in islice(steps(stock_scenario("patrol", "a"), ("rookie", "rookie"), "a"), 10, 90, 4):
        if not next_step(outcome.table) and (due := computer_to_play(outcome.table)):
            view = view_of(outcome.table, due[0].id)
            for unit, foe in permutations(view.pieces.values(), 2):
                if view.controls(unit) and not view.controls(foe):
                    every = (
                        Attack(attacker=unit.id, target=foe.id, weapon=slot, rof=rof, indirect=indirect)
                        for slot, rof, indirect in product(range(len(unit.weapons)), (0, FULL_ROF), (False, True))
                    )
                    legal = {attack for attack, _ in with_plans(view, every)}
                    assert legal <= set(attacks(view, unit, [foe]))
                    found += len(legal)
    assert found
