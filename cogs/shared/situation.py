"""The summary of a combat. Each game registers the lines for its own state."""

from functools import singledispatch

from bot.replies.card import Card
from cogs.shared.wording import sections
from cogs.turns.waits import waiting_lines
from rules.engine.models.state import GameState
from rules.engine.view import TableView


@singledispatch
def summary(state: GameState, view: TableView) -> list[str]:
    """A few lines for the board and for /combat status."""
    return []


@singledispatch
def turn_order(state: GameState, view: TableView) -> Card:
    """The order in which pieces act, if the game keeps one, and the controls that move it on."""
    return Card()


def situation(view: TableView) -> list[str]:
    return sections(waiting_lines(view), [line for state in view.games.values() for line in summary(state, view)])
