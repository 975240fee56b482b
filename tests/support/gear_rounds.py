"""Heavy Gear's rounds under kept turns, outside any battle."""

from rules.actions.rounds import StartCombat
from rules.engine.orders.standing import GiveOrders
from rules.engine.turns.first_move import ChooseFirst
from rules.heavy_gear.turn.initiative import InitiativeCommand
from tests.support.kept import KeptGame


def field(north=("Hunter A1 S",), south=("Jäger A12 N",)):
    """Ann's leader is a Veteran, so her level beats Bob's."""
    game = KeptGame()
    for who, force in (("ann", north), ("bob", south)):
        for unit in force:
            name, place, facing, *group = unit.split()
            game.add(who, name.rstrip("0123456789"), name, side="North" if who == "ann" else "South")
            game.put(game[name].but(group="".join(group)))
            game.place(name, f"{place} {facing}")
    game.edit(north[0].split()[0], crew="Veteran")
    game.table = game.table.but(auto_defenders=("ann", "bob"))
    game.do("ann", StartCombat())
    return game


def opened(game, first="North"):
    game.do("ann", InitiativeCommand(choice="level"))
    game.do("bob", InitiativeCommand(choice="level"))
    game.do("ann", ChooseFirst(side=first))
    return game


def kept(*units, **settings):
    """Ann's turn, on open ground. A unit is as in ("ann", "Hunter", "A1 S", "Name")."""
    game = KeptGame(settings=settings)
    for who, profile, where, name in units:
        game.deploy(who, profile, where, name)
    game.edit(units[0][3], crew="Qualified")
    game.table = game.table.but(auto_defenders=("ann", "bob"))
    game.seed = b"opening"
    for who, first in (("ann", "me"), ("bob", "them")):
        own = [piece.id for piece in game.table.pieces.values() if piece.owner == who]
        game.do(who, GiveOrders(units=own, initiative="level", first=first))
    game.do("ann", StartCombat())
    game.seed = None
    assert game.waiting == [("ann", "act")]
    return game
