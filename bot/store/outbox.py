"""The outbox's rows: cards that were stored with their change, and that Discord hasn't yet taken."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.store import offers
from bot.store.database import Database, Statement
from rules.core.people import UserId

_SAVE = "INSERT INTO outbox (id, table_id, channel, call, reader, card, made, calls) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"


class Envelope(NamedTuple):
    """A post without its card."""

    id: str
    table_id: str
    channel: str
    call: str
    reader: UserId | None


class Post(NamedTuple):
    """A card that is still to be sent."""

    id: str
    table_id: str
    channel: str
    call: str  # the id of the command or press that made it
    reader: UserId | None  # None for the channel
    card: str  # as JSON


def save(post: Post, now: datetime, *, calls: bool) -> Statement:
    """A post that `calls` somebody to answer is of no use once the game waits for something else."""
    return Statement(_SAVE, (*post, now.timestamp(), calls))


def saved_by(statements: Iterable[Statement]) -> list[Envelope]:
    return [Envelope._make(values[: len(Envelope._fields)]) for sql, values in statements if sql == _SAVE]


async def envelopes(database: Database) -> list[Envelope]:
    return list(map(Envelope._make, await database.read("SELECT id, table_id, channel, call, reader FROM outbox")))


async def waiting(database: Database, table_id: str, reader: UserId | None) -> list[Post]:
    """The table's public posts and those for the reader, oldest first."""
    query = """SELECT id, table_id, channel, call, reader, card FROM outbox
               WHERE table_id = ? AND (reader IS NULL OR reader = ?) ORDER BY rowid"""
    return [Post(*row) for row in await database.read(query, table_id, reader)]


async def tables(database: Database) -> list[str]:
    """Those with something public to post."""
    rows = await database.read("SELECT DISTINCT table_id FROM outbox WHERE reader IS NULL")
    return [table_id for (table_id,) in rows]


def drop(post_id: str) -> Statement:
    return Statement("DELETE FROM outbox WHERE id = ?", (post_id,))


def drop_calls(table_id: str) -> Statement:
    return Statement("DELETE FROM outbox WHERE table_id = ? AND calls", (table_id,))


def drop_private(table_id: str) -> Statement:
    return Statement("DELETE FROM outbox WHERE table_id = ? AND reader IS NOT NULL", (table_id,))


def drop_all(table_id: str) -> Statement:
    return Statement("DELETE FROM outbox WHERE table_id = ?", (table_id,))


def drop_lapsed(now: datetime) -> Statement:
    """A post lasts as long as the saved requests behind its buttons."""
    return Statement("DELETE FROM outbox WHERE made < ?", ((now - offers.LIFETIME).timestamp(),))
