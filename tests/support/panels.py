"""Real panels with no Discord: what they list, and a player who takes the first entry of each menu."""

from itertools import islice

import cogs
from bot.app.turns import taps
from bot.replies.card import CardButton, Menu
from cogs.turns.choices import ATTACK, GET_OUT, MOVE, PLACE, offer
from cogs.turns.menus import STAY
from cogs.turns.panel import Tap, panel
from rules.battles.flow import computer_to_play, next_step
from rules.computer.matches import steps
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.orders.listing import Turn
from rules.engine.running import perform
from rules.engine.viewing import view_of

cogs.load()


def words(order, plan, view):
    """Both lines of its entry."""
    caption = offer(order, view).caption(plan)
    return " · ".join(filter(None, [caption.text, caption.odds]))


def turns(battle, most=None, level="rookie", seed="claims"):
    """Each table on which a battle between computers waits for an order, with the turn of who is to give it."""
    for outcome in islice(steps(battle, (level, level), seed), most):
        if not next_step(outcome.table) and (due := computer_to_play(outcome.table)):
            yield outcome.table, Turn(view_of(outcome.table, due[0].id))


def carried_out(table, player, order):
    return perform(order, ActionContext(table, player, "order", SeededDice(b"", b"", "order")))


class FirstChoice:
    """Moves each unit once, attacks while it can, and then presses the first blue button."""

    def __init__(self):
        self.moved = set()

    def choose(self, view):
        turn, controls = Turn(view), panel(view).controls
        menus = {menu.placeholder: list(menu.options) for menu in controls if isinstance(menu, Menu) and menu.options}
        picks = []
        for name in menus.keys() & {PLACE, GET_OUT, MOVE}:
            if (move := (view.round, turn.unit.id, name)) not in self.moved:
                self.moved.add(move)
                picks += {menus[name][0]} - {STAY}
        blue = (it.request for it in controls if isinstance(it, CardButton) and it.primary)
        picks += [*menus.get(ATTACK, ()), *(tap.pick for tap in blue if isinstance(tap, Tap))]
        return taps.picked(turn, picks[0]) if picks else turn.due.default(view)
