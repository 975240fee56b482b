"""The index of running battles, by their players and, for open challenges, by their servers."""

from bot.store.database import Database, Statement
from rules.core.people import UserId


def add(table_id: str, user: UserId, seen: int) -> Statement:
    """`seen` is the last entry of the log that is no news to them."""
    return Statement("REPLACE INTO players VALUES (?, ?, ?)", (table_id, user, seen))


def drop(table_id: str, user: UserId) -> Statement:
    return Statement("DELETE FROM players WHERE table_id = ? AND user = ?", (table_id, user))


def drop_everywhere(user: UserId) -> Statement:
    return Statement("DELETE FROM players WHERE user = ?", (user,))


async def seen(database: Database, table_id: str, user: UserId) -> int | None:
    rows = await database.read("SELECT seen FROM players WHERE table_id = ? AND user = ?", table_id, user)
    return int(rows[0][0]) if rows else None


async def tables_of(database: Database, user: UserId) -> dict[str, str | None]:
    """The tables at which the person has a side or is challenged to take one, each with its server."""
    query = "SELECT id, guild FROM players JOIN tables ON id = table_id WHERE user = ? ORDER BY id"
    return dict(await database.read(query, user))


def open_challenge(table_id: str) -> Statement:
    return Statement("REPLACE INTO challenges SELECT id, guild FROM tables WHERE id = ?", (table_id,))


def close_challenge(table_id: str) -> Statement:
    return Statement("DELETE FROM challenges WHERE table_id = ?", (table_id,))


async def challenges(database: Database, guild: str) -> list[str]:
    """Their tables, the newest channels first."""
    rows = await database.read("SELECT table_id FROM challenges WHERE guild = ? ORDER BY table_id DESC", guild)
    return [table_id for (table_id,) in rows]
