"""Recording battles, and the frames of their replays."""

import json
import zlib
from typing import NamedTuple

from bot.pictures.map.picture import Area, MapPicture, Marker, Shot, Token, Trail
from bot.store.database import Statement
from rules.core.model import FrozenModel
from rules.core.piece import Side
from rules.engine.models.battle import Battle
from rules.map.hexes import Hex, Hexside
from rules.map.layout import REFEREE


class Moment(NamedTuple):
    """A place in a table's log."""

    table_id: str
    session: int
    seq: int


class Marks(FrozenModel):
    """The fields of a `MapPicture` that a frame keeps, and the round."""

    round: int
    scale: float | None = None
    tokens: tuple[Token, ...] = ()
    contacts: tuple[Marker, ...] = ()
    zones: tuple[Marker, ...] = ()
    areas: tuple[Area, ...] = ()
    smoke: tuple[Hex, ...] = ()
    objectives: tuple[Hex, ...] = ()
    breaches: tuple[Hexside, ...] = ()
    trails: tuple[Trail, ...] = ()
    shots: tuple[Shot, ...] = ()
    night: bool = False


DRAWN = Marks.model_fields.keys() - {"round"}


def begin(at: Moment, battle: Battle) -> Statement:
    """Note the battle, unless that has been done."""
    return Statement(
        "INSERT OR IGNORE INTO battles (table_id, session, seq, id, name) VALUES (?, ?, ?, ?, ?)",
        (*at, battle.id, battle.name),
    )


def append(at: Moment, battle: Battle, viewpoint: Side, round_number: int, picture: MapPicture) -> Statement:
    """Add a frame, unless it is the same as that viewpoint's last: even a repeat would tell of an unseen move."""
    marks = Marks(round=round_number, **{field: getattr(picture, field) for field in DRAWN})
    packed = zlib.compress(marks.model_dump_json(exclude_defaults=True).encode())
    return Statement(
        """INSERT INTO frames (table_id, session, seq, battle, viewpoint, map, sides, marks)
           SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 WHERE (?6, ?7, ?8) IS NOT (
               SELECT map, sides, marks FROM frames WHERE table_id = ?1 AND battle = ?4 AND viewpoint = ?5
               ORDER BY session DESC, seq DESC LIMIT 1)""",
        (*at, battle.id, viewpoint, picture.map.id, json.dumps(picture.sides), packed),
    )


def finish(table_id: str, battle: Battle, position: str) -> list[Statement]:
    """From now on everybody is shown the whole, so the other viewpoints go."""
    return [
        Statement("UPDATE battles SET position = ? WHERE table_id = ? AND id = ?", (position, table_id, battle.id)),
        Statement(
            "DELETE FROM frames WHERE table_id = ? AND battle = ? AND viewpoint != ?", (table_id, battle.id, REFEREE)
        ),
    ]


def drop_since(at: Moment, battle_id: str) -> list[Statement]:
    since = "table_id = ? AND session = ? AND seq >= ?"
    return [
        Statement(f"DELETE FROM battles WHERE {since} AND id = ?", (*at, battle_id)),
        Statement(f"DELETE FROM frames WHERE {since} AND battle = ?", (*at, battle_id)),
    ]
