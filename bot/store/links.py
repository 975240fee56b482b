"""Which channels play at another channel's table."""

from bot.store.database import Database, Statement


async def load(database: Database) -> dict[str, str]:
    """Each such channel, with its table."""
    return dict(await database.read("SELECT channel, table_id FROM links"))


async def start(database: Database, channel: str) -> tuple[int, int]:
    """The session and the log entry that linked the channel."""
    rows = await database.read("SELECT session, seq FROM links WHERE channel = ?", channel)
    return next(((session, seq) for session, seq in rows), (0, 0))


async def battle_start(database: Database, table_id: str, battle_id: str) -> tuple[int, int] | None:
    """The session and the log entry at which that battle began or, with no id, the latest."""
    query = "SELECT session, seq FROM battles WHERE table_id = ? AND ? IN (id, '') ORDER BY 1 DESC, 2 DESC LIMIT 1"
    return next(((session, seq) for session, seq in await database.read(query, table_id, battle_id)), None)


def save(channel: str, table_id: str, session: int, seq: int) -> Statement:
    return Statement("REPLACE INTO links VALUES (?, ?, ?, ?)", (channel, table_id, session, seq))


def drop(channel: str) -> Statement:
    return Statement("DELETE FROM links WHERE channel = ?", (channel,))
