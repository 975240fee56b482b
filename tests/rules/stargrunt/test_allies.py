"""Players who share a side outside a battle, and so keep most of their cards from each other."""

from rules.engine.running import preview
from rules.engine.viewing import view_of
from rules.stargrunt.artillery.request import CallFireCommand
from tests.support.game import Game, actor


def test_a_call_for_an_allys_guns_is_previewed_with_those_guns():
    """A squad skips three levels to reach a regiment, so its d4 can't beat LV 2 + 2."""
    game = Game("stargrunt")
    game.add("ann", "Regular squad", "Alpha", side="North")
    game.add("cat", "Regular squad", "Bravo", side="North", artillery="large", artillery_source="regiment")
    forecast, _ = preview(CallFireCommand(squad="Alpha", hex="barn"), game.table, actor("ann"))
    assert (forecast.subject.barrage.guns, forecast.chances["granted"], forecast.estimate) == ("large", 0, False)


def test_an_ally_knows_a_carriers_room_but_not_its_kit_and_the_enemy_neither():
    game = Game("stargrunt")
    game.add("ann", "Regular squad", "Alpha", side="North")
    game.add("bob", "Regular squad", "Foe", side="South")
    carrier = game.add("cat", "Regular APC", "Carrier", side="North", capacity=12, artillery="large", ecm="basic")
    ally, enemy = (view_of(game.table, who).pieces[carrier.id] for who in ("ann", "bob"))
    assert (ally.capacity, ally.artillery, ally.ecm) == (12, "large", "none")
    assert (enemy.capacity, enemy.artillery, enemy.ecm) == (8, "none", "none")
