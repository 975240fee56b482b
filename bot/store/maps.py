"""Maps and their background pictures. Each is stored once, and JSON refers to it by its digest."""

import asyncio
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import TypeVar

from bot.store.database import Database, Statement
from rules.engine.request import Request
from rules.map.hex_map import HexMap
from rules.map.layout import Maps, dumped, ids_in

R = TypeVar("R", bound=Request)
GRACE = timedelta(minutes=10)  # for the request that brought an upload to be carried out or saved


def save(table_id: str, content_id: str, content: bytes, now: datetime) -> Statement:
    return Statement("REPLACE INTO maps VALUES (?, ?, ?, ?)", (table_id, content_id, now.timestamp(), content))


def save_all(table_id: str, maps: Iterable[HexMap], now: datetime) -> list[Statement]:
    return [save(table_id, hex_map.id, hex_map.to_json().encode(), now) for hex_map in maps]


def save_for(table_id: str, request: Request, now: datetime) -> list[Statement]:
    """Save the maps of a request that is stored until somebody answers."""
    _, held = dumped(request)
    return save_all(table_id, held.values(), now)


async def content(database: Database, table_id: str, content_id: str) -> bytes | None:
    rows = await database.read("SELECT content FROM maps WHERE table_id = ? AND id = ?", table_id, content_id)
    return bytes(rows[0][0]) if rows else None


async def load(database: Database, table_id: str, json: str, known: Maps | None = None) -> Maps:
    """The maps that it takes to read the JSON. Those that are `known` aren't read again."""
    found = dict(known or {})
    for map_id in ids_in(json) - found.keys():
        if stored := await content(database, table_id, map_id):
            found[map_id] = await asyncio.to_thread(HexMap.from_json, stored)
    return found


async def unpack(database: Database, table_id: str, packed: str, kind: type[R]) -> R:
    """A request that was stored, with its maps."""
    return kind.unpack(packed, await load(database, table_id, packed))


def drop_unused(now: datetime) -> Statement:
    """A background goes in the round of pruning after the last map that names it."""
    return Statement(
        """DELETE FROM maps AS m WHERE made < ?
           AND NOT EXISTS (SELECT 1 FROM tables WHERE id = m.table_id AND instr(state, m.id))
           AND NOT EXISTS (SELECT 1 FROM steps WHERE table_id = m.table_id AND instr(step || ifnull(before, ''), m.id))
           AND NOT EXISTS (SELECT 1 FROM frames WHERE table_id = m.table_id AND map = m.id)
           AND NOT EXISTS (SELECT 1 FROM offers WHERE table_id = m.table_id AND instr(body, m.id))
           AND NOT EXISTS (SELECT 1 FROM maps WHERE table_id = m.table_id AND instr(content, CAST(m.id AS BLOB)))""",
        ((now - GRACE).timestamp(),),
    )


def drop_all(table_id: str) -> Statement:
    return Statement("DELETE FROM maps WHERE table_id = ?", (table_id,))
