"""The sides' clocks, and their deadlines."""

from bot.clock import SideClock
from bot.store.database import Database, Statement
from rules.core.piece import Side
from rules.engine.models.battle import Battle

_COLUMNS = ", ".join(SideClock._fields)


async def load(database: Database, table_id: str, battle: Battle) -> dict[Side, SideClock]:
    rows = await database.read(f"SELECT place, {_COLUMNS} FROM clocks WHERE table_id = ?", table_id)
    stored = {place: SideClock(*fields) for place, *fields in rows}
    return {side: stored.get(place, SideClock()) for place, side in enumerate(battle.forces)}


def save(table_id: str, battle: Battle, side: Side, clock: SideClock) -> Statement:
    values = (table_id, battle.place_of(side), clock.due(battle), *clock)
    marks = ", ".join("?" * len(values))
    return Statement(f"REPLACE INTO clocks (table_id, place, due, {_COLUMNS}) VALUES ({marks})", values)


def drop_all(table_id: str) -> Statement:
    return Statement("DELETE FROM clocks WHERE table_id = ?", (table_id,))


def give_back(start: float, end: float) -> Statement:
    """Give every running clock back what it ran between those times."""
    lost = "?2 - max(since, ?1)"
    query = f"UPDATE clocks SET since = since + {lost}, due = due + {lost} WHERE due IS NOT NULL AND since < ?2"
    return Statement(query, (start, end))


async def due_by(database: Database, time: float) -> list[str]:
    rows = await database.read("SELECT table_id FROM clocks WHERE due <= ? ORDER BY due", time)
    return [table_id for (table_id,) in rows]


async def next_due(database: Database, after: float) -> float | None:
    [(due,)] = await database.read("SELECT min(due) FROM clocks WHERE due > ?", after)
    return None if due is None else float(due)
