"""Maps and their background pictures. Each is stored once, and JSON refers to it by its digest."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import datetime, timedelta

from bot.store.database import Database, Statement
from rules.map.hex_map import HexMap, loaded
from rules.map.layout import ids_in, maps_in

GRACE = timedelta(minutes=10)  # for the request that brought an upload to be carried out or saved


def save(table_id: str, content_id: str, content: bytes, now: datetime) -> Statement:
    return Statement("REPLACE INTO maps VALUES (?, ?, ?, ?)", (table_id, content_id, now.timestamp(), content))


def save_map(table_id: str, hex_map: HexMap, now: datetime) -> Statement:
    return save(table_id, hex_map.id, hex_map.to_json().encode(), now)


async def content(database: Database, table_id: str, content_id: str) -> bytes | None:
    rows = await database.read("SELECT content FROM maps WHERE table_id = ? AND id = ?", table_id, content_id)
    return bytes(rows[0][0]) if rows else None


async def load(database: Database, table_id: str, json: str) -> tuple[HexMap, ...]:
    """The maps that the JSON refers to. It can be read for as long as these are kept."""
    found = list(maps_in(json))
    for map_id in ids_in(json) - {hex_map.id for hex_map in found}:
        if stored := await content(database, table_id, map_id):
            found.append(loaded(await asyncio.to_thread(HexMap.from_json, stored)))
    return tuple(found)


@asynccontextmanager
async def reading(database: Database, table_id: str, json: str) -> AsyncIterator[tuple[HexMap, ...]]:
    """Keep the maps that the JSON refers to in memory, so that it can be read."""
    held = await load(database, table_id, json)
    yield held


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
