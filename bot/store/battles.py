"""Reading back the battles that `frames` has recorded."""

import asyncio
import json
import zlib
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.pictures.map.picture import MapPicture
from bot.store import maps
from bot.store.database import Database
from bot.store.frames import DRAWN, Marks, Moment
from rules.core.people import UserId
from rules.core.piece import Side
from rules.engine.models.state import Table
from rules.map.hex_map import HexMap

_BATTLES = "SELECT table_id, id, name, position FROM battles AS b WHERE table_id = ?"
_ITS_FRAMES = "FROM frames WHERE table_id = b.table_id AND battle = b.id"
_VIEWPOINT = "FROM frames WHERE table_id = ? AND battle = ? AND viewpoint = ?"


class Recorded(NamedTuple):
    """A battle that has been fought, or is being."""

    table_id: str
    id: str
    name: str
    position: str | None  # how it ended, in our own markup


class Frame(NamedTuple):
    """The map after one step."""

    at: Moment
    round: int
    picture: MapPicture


async def find(database: Database, table_id: str, battle_id: str) -> Recorded | None:
    """With no id, the latest."""
    query = f"{_BATTLES} AND ? IN (id, '') ORDER BY session DESC, seq DESC LIMIT 1"
    return next(map(Recorded._make, await database.read(query, table_id, battle_id)), None)


async def finished_in(database: Database, table_id: str, session: int) -> list[Recorded]:
    query = f"{_BATTLES} AND position IS NOT NULL AND (SELECT max(session) {_ITS_FRAMES}) = ? ORDER BY session, seq"
    return list(map(Recorded._make, await database.read(query, table_id, session)))


async def naming(database: Database, table_id: str, user: UserId) -> list[Recorded]:
    """Those in which the person had a side of their own."""
    query = f"{_BATTLES} AND EXISTS (SELECT 1 {_ITS_FRAMES} AND instr(viewpoint || sides, ?)) ORDER BY session, seq"
    return list(map(Recorded._make, await database.read(query, table_id, user)))


async def moments(database: Database, battle: Recorded, viewpoint: Side) -> list[Moment]:
    """Those that the viewpoint has a frame of, in order."""
    query = f"SELECT table_id, session, seq {_VIEWPOINT} ORDER BY session, seq"
    return list(map(Moment._make, await database.read(query, battle.table_id, battle.id, viewpoint)))


async def frames(database: Database, battle: Recorded, viewpoint: Side, wanted: Sequence[Moment]) -> list[Frame]:
    """Without any that have been undone meanwhile."""
    query = f"SELECT map, sides, marks {_VIEWPOINT} AND session = ? AND seq = ?"
    table_id, found = battle.table_id, []
    people = await _people(database, table_id)
    grounds: dict[str, MapPicture] = {}
    for at in wanted:
        for map_id, sides, packed in await database.read(query, table_id, battle.id, viewpoint, at.session, at.seq):
            if map_id not in grounds:
                grounds[map_id] = await _ground(database, table_id, map_id)
            marks = _marks(packed)
            drawn = {field: getattr(marks, field) for field in DRAWN}
            names = tuple(map(people.side_name, json.loads(sides)))
            found.append(Frame(at, marks.round, replace(grounds[map_id], sides=names, **drawn)))
    return found


async def marks_since(database: Database, since: Moment, battle_id: str, viewpoint: Side) -> list[Marks]:
    """Those of the viewpoint's last frame before that moment, which may be blank, and then of each later one."""
    key = since.table_id, battle_id, viewpoint, since.session, since.seq
    earlier = f"SELECT marks {_VIEWPOINT} AND (session, seq) < (?, ?) ORDER BY session DESC, seq DESC LIMIT 1"
    later = f"SELECT marks {_VIEWPOINT} AND (session, seq) >= (?, ?) ORDER BY session, seq"
    before = [_marks(packed) for (packed,) in await database.read(earlier, *key)] or [Marks(round=0)]
    return [*before, *(_marks(packed) for (packed,) in await database.read(later, *key))]


def _marks(packed: bytes) -> Marks:
    return Marks.model_validate_json(zlib.decompress(packed))


async def _people(database: Database, table_id: str) -> Table:
    """A table with only its people's names."""
    rows = await database.read(
        "SELECT key, value FROM tables, json_each(state, '$.names') WHERE tables.id = ?", table_id
    )
    return Table(names={str(user): str(name) for user, name in rows})


async def _ground(database: Database, table_id: str, map_id: str) -> MapPicture:
    hex_map = await asyncio.to_thread(HexMap.from_json, await maps.content(database, table_id, map_id) or b"")
    background = await maps.content(database, table_id, hex_map.background) if hex_map.background else None
    return MapPicture(hex_map, background=background)
