"""Puts a long card's dice behind a Details button."""

from datetime import datetime
from typing import NamedTuple

from bot.replies.card import Card, describe
from bot.replies.fitting import size
from rules.engine.models.state import Table
from rules.engine.viewing import view_of

# Characters of dice that a card shows by itself. With the rest of it, they fill about one screen of a phone.
ROOM = 700
ROOM_UNDER_A_PICTURE = 330


class Folded(NamedTuple):
    """The log's entries that hold what a card leaves out."""

    session: int
    first: int
    last: int
    at: int  # when they were made, as a Unix time


def folded(card: Card, table: Table, now: datetime) -> Card:
    """The card with a button in place of its `details`, if they are long. An `abridged` one always has the button."""
    long = size(card.details) > (ROOM_UNDER_A_PICTURE if card.drawing else ROOM)
    if not (card.entries and (long or card.abridged)):
        return card
    hidden = set(card.details) if long else set()
    entries = Folded(table.sessions_played, min(card.entries), max(card.entries), int(now.timestamp()))
    button = describe(entries, view_of(table))
    return card.but(working=[line for line in card.working if line not in hidden]).followed_by([button])
