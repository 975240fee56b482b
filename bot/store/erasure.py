"""Finding, rewriting and deleting what is stored about a person or a table, in batches so that other work goes on."""

import json
from collections.abc import AsyncIterator
from typing import NamedTuple

from bot.entries import Entry
from bot.store import log, maps, offers, vacuum
from bot.store.battles import Recorded
from bot.store.database import Database, Statement
from bot.store.log import CHUNK, WINDOW
from rules.core.people import UserId


class LogRow(NamedTuple):
    """An entry, with where it is stored and who may read it."""

    id: int
    session: int
    readers: list[UserId] | None  # None if it is public
    entry: Entry
    excluded: list[UserId] | None = None  # who reads a fuller version


async def tables_of(database: Database, user: UserId) -> list[str]:
    """Every table that holds the person's id. Nothing is indexed by person, so this reads the whole file."""
    found, place = set(), ""
    query = f"SELECT id, instr(state, ?) FROM tables WHERE id > ? ORDER BY id LIMIT {CHUNK}"
    while states := await database.read(query, user, place):
        found |= {table_id for table_id, holds in states if holds}
        place = states[-1][0]
    [(last,)] = await database.read("SELECT coalesce(max(id), 0) FROM entries")
    query = "SELECT table_id FROM entries WHERE id > ?1 AND id <= ?2 AND (instr(body, ?3) OR instr(readers, ?3))"
    for start in range(0, last, WINDOW):
        found |= {table_id for (table_id,) in await database.read(query, start, start + WINDOW, user)}
    return sorted(found)


async def state(database: Database, table_id: str) -> str | None:
    """The table as it is on disk, whether or not it would load."""
    rows = await database.read("SELECT state FROM tables WHERE id = ?", table_id)
    return str(rows[0][0]) if rows else None


async def rows(database: Database, table_id: str) -> AsyncIterator[list[LogRow]]:
    """The log of all the table's sessions, hidden entries too, oldest first."""
    query = f"""SELECT session, seq, version, id, readers, excluded, body FROM entries
                WHERE table_id = ? AND (session, seq, version) > (?, ?, ?)
                ORDER BY session, seq, version LIMIT {CHUNK}"""
    place = (0, 0, 0)
    while found := await database.read(query, table_id, *place):
        yield [
            LogRow(key, session, readers and readers.split(), json.loads(body), excluded and excluded.split())
            for session, _, _, key, readers, excluded, body in found
        ]
        place = found[-1][:3]


async def sessions_missed(database: Database, table_id: str, user: UserId) -> bool:
    """Whether the table has had a session whose log never names the person. A log of loose rolls is no session."""
    query = """SELECT 1 FROM entries WHERE table_id = ? GROUP BY session
               HAVING max(search LIKE 'session start %') AND NOT max(instr(people, ?)) LIMIT 1"""
    return bool(await database.read(query, table_id, log.spaced([user])))


def rewrite(row: LogRow) -> Statement:
    query = "UPDATE entries SET people = ?, readers = ?, search = ?, body = ?, excluded = ? WHERE id = ?"
    return Statement(query, (*log.columns(row.entry, row.readers, row.excluded or ()), row.id))


def rewrite_battle(battle: Recorded, user: UserId, stand_in: UserId) -> list[Statement]:
    """Store the battle's final position as it now is, and put the stand-in in its frames."""
    key = battle.table_id, battle.id
    return [
        Statement("UPDATE battles SET position = ?3 WHERE table_id = ?1 AND id = ?2", (*key, battle.position)),
        Statement(
            """UPDATE frames SET viewpoint = replace(viewpoint, ?3, ?4), sides = replace(sides, ?3, ?4)
               WHERE table_id = ?1 AND battle = ?2""",
            (*key, user, stand_in),
        ),
    ]


def drop_offers(user: UserId) -> Statement:
    return Statement("DELETE FROM offers WHERE instr(body, ?)", (user,))


async def delete_table(database: Database, table_id: str) -> None:
    """A long log goes first, from its old end, so that a table cut off half-way still loads."""
    in_order = "SELECT id FROM entries WHERE table_id = ? ORDER BY session, seq"
    while await database.read(f"{in_order} LIMIT 1 OFFSET {WINDOW}", table_id):
        await database.write([Statement(f"DELETE FROM entries WHERE id IN ({in_order} LIMIT {WINDOW})", (table_id,))])
    table = Statement("DELETE FROM tables WHERE id = ?", (table_id,))
    await database.write([table, offers.drop_all(table_id), maps.drop_all(table_id)])
    await vacuum.after_erasure(database)
