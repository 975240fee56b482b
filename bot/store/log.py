"""The combat log: plain JSON that no rule ever reads back."""

import json
from collections.abc import AsyncIterator, Collection, Iterable, Iterator, Sequence
from datetime import datetime
from functools import lru_cache

from pydantic_core import to_json

from bot.entries import Entry, LogScope
from bot.replies import markup
from bot.store.database import Database, Statement
from rules.core.people import UserId
from rules.core.text import fold

# A long log is read in short stretches, so that other tables get their turns in between.
CHUNK = 100  # entries to decode
WINDOW = 2000  # entries to search

_fold_word = lru_cache(maxsize=2048)(fold)  # replies keep using the same words


# A GM reads the whole of every entry. Anybody else reads the one version that is theirs, if there is one.
# The plus keeps that bound out of the index, or SQLite would begin every stretch at the start of the log.
_IN_SCOPE = """table_id = ?1 AND session = ?2 AND +seq >= ?5 AND CASE
    WHEN ?4 THEN version = 0
    WHEN readers IS NULL THEN NOT instr(ifnull(excluded, ''), ?3)
    ELSE instr(readers, ?3) END"""


def _scope_values(scope: LogScope) -> tuple[object, ...]:
    return scope.table_id, scope.session, f" {scope.reader} ", scope.gm, scope.first


def spaced(users: Iterable[UserId]) -> str:
    return f" {' '.join(dict.fromkeys(users))} "


def stamp(time: datetime) -> str:
    return time.isoformat(timespec="seconds").replace("+00:00", "Z")


def columns(entry: Entry, readers: Iterable[UserId] | None, excluded: Collection[UserId]) -> tuple[str | None, ...]:
    """An entry's people, readers, search, body and excluded."""
    return (
        spaced([entry["actor"], *markup.people(entry["text"])]),
        None if readers is None else spaced(readers),
        " ".join(filter(None, map(_fold_word, f"{entry['command']} {markup.plain(entry['text'])}".split()))),
        to_json(entry).decode(),
        spaced(excluded) if excluded else None,
    )


def append(
    table_id: str, session: int, interaction: str, versions: Sequence[tuple[Entry, Collection[UserId]]]
) -> Iterator[Statement]:
    """One entry, as each group of its readers knows it, the whole first. A public version is for everybody else."""
    privy = [reader for entry, readers in versions if entry.get("hidden") for reader in readers]
    for version, (entry, readers) in enumerate(versions):
        values = columns(entry, readers, ()) if entry.get("hidden") else columns(entry, None, privy)
        yield Statement(
            """INSERT INTO entries
               (table_id, session, seq, version, interaction, people, readers, search, body, excluded)
               VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            (table_id, session, entry["seq"], version, interaction, *values),
        )


def lift_fog(table_id: str, battle_id: str) -> Iterator[Statement]:
    """Open a battle's fogged entries to everybody, and drop their partial versions.

    One stays marked `hidden` if its dice came from the secret seed, as they did unless its public version shows any.
    """
    fought = (
        """table_id = ?1 AND (session, seq) >= (SELECT session, seq FROM battles WHERE table_id = ?1 AND id = ?2)"""
    )
    same_entry = "SELECT 1 FROM entries WHERE table_id = ?1 AND session = e.session AND seq = e.seq"
    fogged = "version = 0 AND json_extract(body, '$.fogged')"
    yield Statement(
        f"""UPDATE entries AS e SET readers = NULL, body = CASE
                WHEN NOT json_array_length(body, '$.rolls')
                    OR EXISTS ({same_entry} AND readers IS NULL AND json_array_length(body, '$.rolls'))
                THEN json_remove(body, '$.hidden') ELSE body END
            WHERE {fought} AND {fogged} AND readers IS NOT NULL""",
        (table_id, battle_id),
    )
    yield Statement(
        f"DELETE FROM entries AS e WHERE {fought} AND version > 0 AND EXISTS ({same_entry} AND {fogged})",
        (table_id, battle_id),
    )


async def latest(
    database: Database, scope: LogScope, limit: int, before: int | None, player: UserId | None, search: str
) -> list[Entry]:
    """Up to `limit` matching entries, newest first."""
    query = f"""SELECT body FROM entries WHERE {_IN_SCOPE} AND instr(people, ?) AND instr(search, ?)
                AND seq <= ? AND seq > ? ORDER BY seq DESC LIMIT ?"""
    filters = (*_scope_values(scope), f" {player} " if player else " ", fold(search))
    found: list[Entry] = []
    for top in range(await _last_seq(database, scope, before), 0, -WINDOW):
        rows = await database.read(query, *filters, top, top - WINDOW, limit - len(found))
        found += [json.loads(body) for (body,) in rows]
        if len(found) == limit:
            break
    return found


async def entries(
    database: Database, scope: LogScope, first: int = 1, before: int | None = None
) -> AsyncIterator[Entry]:
    """Every entry so far, or those in a range, in order."""
    query = f"SELECT body FROM entries WHERE {_IN_SCOPE} AND seq > ? AND seq <= ? ORDER BY seq"
    last = await _last_seq(database, scope, before)
    for start in range(first - 1, last, CHUNK):
        for (body,) in await database.read(query, *_scope_values(scope), start, min(last, start + CHUNK)):
            yield json.loads(body)


async def _last_seq(database: Database, scope: LogScope, before: int | None = None) -> int:
    query = "SELECT max(seq) FROM entries WHERE table_id = ? AND session = ? AND seq < ?"
    [(seq,)] = await database.read(query, scope.table_id, scope.session, before or 2**62)
    return seq or 0


async def recent_interactions(database: Database, limit: int) -> list[str]:
    rows = await database.read("SELECT interaction FROM entries ORDER BY id DESC LIMIT ?", limit)
    return [interaction for (interaction,) in reversed(rows)]
