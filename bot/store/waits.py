"""Each table's next reminder time, and whether it waits for the bot itself."""

from datetime import UTC, datetime
from typing import NamedTuple

from bot.store.database import Database, Statement


class Wait(NamedTuple):
    """When a table's next reminder is due, and how many it has had."""

    due: datetime | None
    reminders: int = 0


def save(table_id: str, wait: Wait) -> Statement:
    return Statement(
        "INSERT INTO waits (table_id, due, reminders) VALUES (?, ?, ?) "
        "ON CONFLICT (table_id) DO UPDATE SET due = excluded.due, reminders = excluded.reminders",
        (table_id, wait.due and wait.due.timestamp(), wait.reminders),
    )


def save_for_bot(table_id: str, for_bot: bool) -> Statement:
    """A table that waits for the bot is due at once, so that a restart finds it. Its reminders stay as they are."""
    return Statement(
        "INSERT INTO waits (table_id, reminders, for_bot) VALUES (?, 0, ?) "
        "ON CONFLICT (table_id) DO UPDATE SET for_bot = excluded.for_bot",
        (table_id, for_bot),
    )


def answered(table_id: str, due: datetime) -> Statement:
    """The count of reminders starts again. The next stays when it was, or is `due` if the last has been sent."""
    return Statement(
        "UPDATE waits SET reminders = 0, due = coalesce(due, ?) WHERE table_id = ?", (due.timestamp(), table_id)
    )


async def load(database: Database, table_id: str) -> Wait:
    rows = await database.read("SELECT due, reminders FROM waits WHERE table_id = ?", table_id)
    due, reminders = rows[0] if rows else (None, 0)
    return Wait(due and datetime.fromtimestamp(due, UTC), reminders)


async def due_by(database: Database, time: datetime) -> list[str]:
    query = "SELECT table_id FROM waits WHERE for_bot = 1 OR due <= ? ORDER BY due"
    rows = await database.read(query, time.timestamp())
    return [table_id for (table_id,) in rows]


async def next_due(database: Database, after: datetime) -> datetime | None:
    [(due,)] = await database.read("SELECT min(due) FROM waits WHERE due > ?", after.timestamp())
    return datetime.fromtimestamp(due, UTC) if due else None
