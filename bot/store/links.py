"""Which channels play at another channel's table."""

from bot.store.database import Database, Statement


async def load(database: Database) -> dict[str, str]:
    """Each such channel, with its table."""
    return dict(await database.read("SELECT channel, table_id FROM links"))


def save(channel: str, table_id: str) -> Statement:
    return Statement("REPLACE INTO links VALUES (?, ?)", (channel, table_id))


def drop(channel: str) -> Statement:
    return Statement("DELETE FROM links WHERE channel = ?", (channel,))
