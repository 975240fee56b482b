"""A key-value store, for what the process must remember between runs."""

from bot.store.database import Database, Statement


async def recall(database: Database, name: str) -> str | None:
    rows = await database.read("SELECT value FROM facts WHERE name = ?", name)
    return str(rows[0][0]) if rows else None


async def remember(database: Database, name: str, value: str) -> None:
    await database.write([save(name, value)])


def save(name: str, value: str) -> Statement:
    return Statement("REPLACE INTO facts VALUES (?, ?)", (name, value))
