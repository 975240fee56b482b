"""A vehicle's zone is held into a new round only when its owner says so."""

import pytest

from rules.actions.rounds import NextRound, StartCombat
from rules.computer.players import choose
from rules.core.refusals import Refusal
from rules.engine.orders.deferred import Defer
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.viewing import view_of
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import EnterZoneCommand
from rules.heavy_gear.saturation.holding import HoldZone, HoldZoneCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.turn.initiative import InitiativeCommand
from tests.rules.battles.test_victory import battle
from tests.support.gear_probes.plays import STOCK
from tests.support.kept import KeptGame, pass_until


def ammo(game, name="Hunter 1"):
    return game[name].weapons[0].ammo


def saturated(foe="E7", **ground):
    """Round 2 is opening. The Hunter spent 60 of its 120 shots on E5 in round 1."""
    game = battle("North Hunter E1 S", f"South Jäger {foe} N", rounds=3, **ground)
    game.edit("Hunter 1", **{"LAC ammo": 120})
    game.do("ann", SaturateCommand(hex="E5", weapon="LAC"))
    pass_until(game, lambda: game.table.round == 2)
    return game


def test_a_zone_that_is_not_held_costs_nothing_and_ends():
    game = saturated()
    assert (ammo(game), zones.live(game.table)) == (60, [])
    pass_until(game, lambda: game.ready)
    assert (ammo(game), zones.laid(game.table), game["Hunter 1"].turn.actions_taken) == (60, [], 0)


def test_holding_is_sealed_with_the_opening_and_keeps_the_threshold():
    game = saturated()
    [before] = zones.paused(game.table)
    game.do("ann", HoldZoneCommand())
    game.do("ann", InitiativeCommand(choice="level"))
    assert (ammo(game), zones.live(view_of(game.table, "bob"))) == (60, [])
    pass_until(game, lambda: game.ready)
    assert [zone.threshold(STOCK) for zone in zones.live(game.table)] == [before.threshold(STOCK)]
    assert (ammo(game), game["Hunter 1"].turn.actions_taken) == (0, 1)


def test_it_cant_be_held_once_the_opening_is_sealed_or_by_the_enemy():
    game = saturated()
    with pytest.raises(Refusal, match="firer's owner"):
        game.do("bob", HoldZoneCommand())
    game.do("ann", InitiativeCommand(choice="level"))
    with pytest.raises(Refusal, match="can't do that now"):
        game.do("ann", HoldZoneCommand())


def test_a_standing_bid_doesnt_take_the_choice_away():
    game = saturated()
    game.do("ann", GiveOrdersCommand(initiative="level"))
    assert ("ann", "bid for the first move") in game.waiting


@pytest.mark.parametrize(("foe", "bridge", "holds"), [("E7", True, True), ("A9", True, False), ("E7", False, False)])
def test_the_veteran_holds_a_zone_only_on_a_bridge_that_an_enemy_is_near(foe, bridge, holds):
    river = "\n".join(["." * 9] * 4 + ["~" * 9 if bridge else "." * 9] + ["." * 9] * 4)
    game, given = saturated(foe, terrain=river, roads=["E4 E5 E6"]), []
    while ("ann", "bid for the first move") in game.waiting:
        given.append(choose("veteran", view_of(game.table, "ann"), ""))
        game.do("ann", given[-1])
    assert any(isinstance(order, Defer) and isinstance(order.action, HoldZone) for order in given) == holds


@pytest.mark.parametrize("holds", [True, False])
def test_with_no_opening_its_owner_is_asked_before_anybody_acts(holds):
    game = KeptGame(settings={"command_points": "addenda"})
    game.seed = b"any"
    game.deploy("ann", "Hunter", "E1 S", "Hunter 1", **{"LAC ammo": 120})
    game.deploy("bob", "Jäger", "A9 N")
    game.do("ann", StartCombat())
    pass_until(game, lambda: game.ready == ["Hunter 1"])
    game.do("ann", SaturateCommand(hex="E5", weapon="LAC"))
    pass_until(game, lambda: game.table.round == 2)
    assert game.waiting == [("ann", "hold or lift its fire")]
    game.do("ann", HoldZoneCommand() if holds else choose("rookie", view_of(game.table, "ann"), ""))
    assert game.ready
    assert (ammo(game), len(zones.laid(game.table))) == ((0, 1) if holds else (60, 0))


def test_with_free_turns_it_is_silent_until_held_and_lapses_with_the_round(duel):
    duel.edit("Hunter", **{"LAC ammo": 120})
    duel.do("ann", SaturateCommand(weapon="LAC"), attack="4 2")
    duel.do("ann", NextRound(confirmed=True))
    with pytest.raises(Refusal, match="isn't under fire this round"):
        duel.do("bob", EnterZoneCommand())
    duel.do("ann", NextRound(confirmed=True))
    assert (ammo(duel, "Hunter"), zones.laid(duel.table)) == (60, [])
