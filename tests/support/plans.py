"""Battles by plans, through the pure rules."""

from rules.battles.plans.draft import draft_of, with_order
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.turns.activation import EndActivation
from rules.engine.turns.planning import SendOrders
from rules.engine.turns.waiting import passing
from rules.engine.viewing import view_of
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.combat.firing import Attacked
from rules.heavy_gear.movement.move import MoveCommand
from tests.support.battles import scenario
from tests.support.game import actor
from tests.support.kept import joined

CLEAR = '{ fog = "off" }'


def battle(*pieces, pace="turns", **keys):
    """Bob's South moves first."""
    game = joined(scenario(*pieces, **{"settings": CLEAR, "rounds": 3} | keys), pace=pace, seed=b"plans")
    game.do("ann", GiveOrdersCommand(initiative="level", first="them"))
    game.do("bob", GiveOrdersCommand(initiative="level", first="me"))
    return game


def send(game, *orders, who="ann", waits=True):
    """Each order comes with its unit's name."""
    draft = draft_of(view_of(game.table, who))
    for name, order in orders:
        draft = with_order(draft, game[name].id, order)
    game.do(who, SendOrders(side=draft.side, orders=draft.plan.but(waits=waits)))


def move(game, name, to):
    return name, MoveCommand(piece=game[name].ref, to=to)


def attack(game, name, target):
    return name, Attack(attacker=game[name].id, target=game[target].id)


def done(game, name):
    return name, EndActivation(units=[game[name].id])


def south_ends(game):
    game.do("bob", passing(game.table, actor("bob")))


def targets(game):
    return [result.shot.target.name for result in game.results(Attacked)]


CORRIDOR = "\n".join(["xxxx.xxxx"] * 9)


def where(game, name):
    return str(game.table.position(game[name]).hex)
