"""The combat log: plain JSON that no rule ever reads back."""

import json
from collections.abc import AsyncIterator, Iterable
from typing import Any, NamedTuple, NotRequired, TypedDict

from bot.replies import markup
from bot.store.database import Database, Statement
from rules.core.people import UserId
from rules.core.text import fold

CHUNK = 500


class LoggedRoll(TypedDict):
    label: str
    sides: int
    faces: list[int]
    rerolls: list[int]
    owner: UserId | None


class Entry(TypedDict):
    seq: int
    time: str
    actor: UserId
    actor_name: str
    origin: str
    command: str
    round: int
    text: str  # in our own markup
    rolls: list[LoggedRoll]
    result: dict[str, Any]
    hidden: NotRequired[bool]
    replaces: NotRequired[int]  # a re-roll: the seq of the entry first rolled
    undoes: NotRequired[int]


class Shelf(NamedTuple):
    """One session's entries, as one person may read them. With no reader, only the public ones."""

    table_id: str
    session: int
    reader: UserId | None = None
    gm: bool = False


_ON_SHELF = "table_id = ? AND session = ? AND (readers IS NULL OR instr(readers, ?) OR ?)"


def _shelved(shelf: Shelf) -> tuple[object, ...]:
    return shelf.table_id, shelf.session, f" {shelf.reader} ", shelf.gm


def spaced(users: Iterable[UserId]) -> str:
    return f" {' '.join(dict.fromkeys(users))} "


def searchable(entry: Entry) -> str:
    return fold(f"{entry['command']} {markup.plain(entry['text'])}")


def append(table_id: str, session: int, interaction: str, entry: Entry, readers: Iterable[UserId]) -> Statement:
    people = spaced([entry["actor"], *markup.people(entry["text"])])
    return Statement(
        "INSERT INTO entries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(table_id, session, entry["seq"], interaction, people),
            spaced(readers) if entry.get("hidden") else None,
            searchable(entry),
            json.dumps(entry, ensure_ascii=False, separators=(",", ":")),
        ),
    )


async def latest(
    database: Database, shelf: Shelf, limit: int, before: int | None, player: UserId | None, search: str
) -> list[Entry]:
    """Up to `limit` matching entries, newest first."""
    rows = await database.read(
        f"""SELECT body FROM entries WHERE {_ON_SHELF} AND seq < ? AND instr(people, ?) AND instr(search, ?)
            ORDER BY seq DESC LIMIT ?""",
        *(*_shelved(shelf), before or 2**62, f" {player} " if player else " ", fold(search), limit),
    )
    return [json.loads(body) for (body,) in rows]


async def entries(database: Database, shelf: Shelf) -> AsyncIterator[Entry]:
    """Every entry in order, read in chunks so that a long log holds up nobody."""
    seq = 0
    query = f"SELECT seq, body FROM entries WHERE {_ON_SHELF} AND seq > ? ORDER BY seq LIMIT {CHUNK}"
    while rows := await database.read(query, *_shelved(shelf), seq):
        for _, body in rows:
            yield json.loads(body)
        seq = rows[-1][0]


async def recent_interactions(database: Database, limit: int) -> list[str]:
    rows = await database.read("SELECT interaction FROM entries ORDER BY id DESC LIMIT ?", limit)
    return [interaction for (interaction,) in reversed(rows)]
