"""Where each table's board and mirror are, and how far they have got."""

import json
from typing import NamedTuple

from bot.entries import Entry
from bot.feeds.records import Cursor, Feed, Key
from bot.store.database import Database, Statement


class FeedStatus(NamedTuple):
    """What a feed needs when the bot starts."""

    key: Key
    behind: bool
    unreported: bool


_KEY = "table_id = ? AND kind = ?"


async def load(database: Database, key: Key) -> Feed | None:
    query = f"SELECT channel, session, seq, message, digest, trouble, told FROM feeds WHERE {_KEY}"
    for channel, session, seq, message, digest, trouble, told in await database.read(query, *key):
        return Feed(key, channel, Cursor(session, seq), message, digest, trouble, bool(told))
    return None


async def statuses(database: Database) -> list[FeedStatus]:
    rows = await database.read(
        """SELECT table_id, kind, trouble IS NOT NULL AND NOT told,
                  EXISTS (SELECT 1 FROM entries e
                          WHERE e.table_id = f.table_id AND (e.session, e.seq) > (f.session, f.seq))
           FROM feeds f"""
    )
    return [
        FeedStatus(Key(table_id, kind), bool(behind), bool(unreported)) for table_id, kind, unreported, behind in rows
    ]


async def public_entries(database: Database, feed: Feed, limit: int) -> list[tuple[Cursor, Entry]]:
    """The next public entries after the feed's cursor, across sessions."""
    rows = await database.read(
        """SELECT session, seq, body FROM entries WHERE table_id = ? AND (session, seq) > (?, ?) AND readers IS NULL
           ORDER BY session, seq LIMIT ?""",
        *(feed.key.table_id, *feed.cursor, limit),
    )
    return [(Cursor(session, seq), json.loads(body)) for session, seq, body in rows]


def point(feed: Feed) -> Statement:
    """Start a feed, or move it. One that is moved keeps its cursor, so that what it missed follows it."""
    return Statement(
        """INSERT INTO feeds (table_id, kind, channel, session, seq, message, digest)
           SELECT id, ?, ?, ?, ?, ?, ? FROM tables WHERE id = ?
           ON CONFLICT (table_id, kind) DO UPDATE SET
               channel = excluded.channel, message = excluded.message, digest = excluded.digest,
               trouble = NULL, told = 0""",
        (feed.key.kind, feed.channel, *feed.cursor, feed.message, feed.digest, feed.key.table_id),
    )


def update(old: Feed, new: Feed) -> Statement:
    """Record progress or trouble, unless the feed has been moved or dropped meanwhile."""
    return Statement(
        f"""UPDATE feeds SET session = ?, seq = ?, message = ?, digest = ?, trouble = ?, told = ?
            WHERE {_KEY} AND channel = ? AND message IS ?""",
        (*new.cursor, new.message, new.digest, new.trouble, new.told, *old.key, old.channel, old.message),
    )


def mark_told(key: Key) -> Statement:
    return Statement(f"UPDATE feeds SET told = 1 WHERE {_KEY} AND trouble IS NOT NULL", key)


def drop(key: Key) -> Statement:
    return Statement(f"DELETE FROM feeds WHERE {_KEY}", key)
