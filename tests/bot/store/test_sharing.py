from bot.store.sharing import with_shared_parts
from rules.core.piece import Piece
from rules.engine.pieces import stock
from tests.support.game import Game, reloaded


def test_loaded_tables_share_the_weapons_that_are_alike_and_no_others():
    game = Game("tactical")
    hunter = game.add("ann", "Hunter")
    first = with_shared_parts(reloaded(game.table)).pieces[hunter.id]
    game.put(hunter.but(weapons=[hunter.weapons[0].spending(1), *hunter.weapons[1:]]))
    second = with_shared_parts(reloaded(game.table)).pieces[hunter.id]
    assert second.weapons[0].ammo == first.weapons[0].ammo - 1
    assert second.weapons[1] is first.weapons[1]
    assert second.damage is first.damage


def test_sharing_changes_nothing_of_any_stock_piece():
    game = Game()
    for profile in stock.profiles(game.table.rules, Piece):
        game.add("ann", profile)
    assert with_shared_parts(reloaded(game.table)).model_dump_json() == game.table.model_dump_json()
