"""Each side's note, draft and hint. They are no part of the game, so no log, undo or other side knows of them."""

from typing import NamedTuple

from bot.store.database import Database, Statement
from rules.core.model import FrozenModel
from rules.core.people import UserId
from rules.engine.models.plan import Plan


class Hint(FrozenModel):
    """The latest that a side was given."""

    position: str  # a digest of the view that it is for
    orders: tuple[str, ...]  # packed


class Jottings(NamedTuple):
    """One side's private note, and the plan that it is drafting."""

    note: str = ""
    draft: Plan | None = None
    author: UserId | None = None  # the note's


async def load(database: Database, table_id: str, place: int) -> Jottings:
    query = "SELECT note, draft, author FROM jottings WHERE table_id = ? AND place = ?"
    rows = await database.read(query, table_id, place)
    return next((Jottings(note, draft and Plan.model_validate_json(draft), by) for note, draft, by in rows), Jottings())


async def load_hint(database: Database, table_id: str, place: int) -> Hint | None:
    rows = await database.read("SELECT hint FROM jottings WHERE table_id = ? AND place = ?", table_id, place)
    return next((Hint.model_validate_json(hint) for (hint,) in rows if hint), None)


def save_hint(table_id: str, place: int, hint: Hint) -> Statement:
    return Statement(
        """INSERT INTO jottings (table_id, place, hint) VALUES (?, ?, ?)
           ON CONFLICT (table_id, place) DO UPDATE SET hint = ?3""",
        (table_id, place, hint.model_dump_json()),
    )


def save_note(table_id: str, place: int, author: UserId, note: str) -> Statement:
    return Statement(
        """INSERT INTO jottings (table_id, place, author, note) VALUES (?, ?, ?, ?)
           ON CONFLICT (table_id, place) DO UPDATE SET author = ?3, note = ?4""",
        (table_id, place, author, note),
    )


def save_draft(table_id: str, place: int, draft: Plan) -> Statement:
    return Statement(
        """INSERT INTO jottings (table_id, place, draft) VALUES (?, ?, ?)
           ON CONFLICT (table_id, place) DO UPDATE SET draft = ?3""",
        (table_id, place, draft.model_dump_json(exclude_defaults=True)),
    )


def drop_draft(table_id: str, place: int, round_number: int) -> Statement:
    """If it is for that round."""
    query = "UPDATE jottings SET draft = NULL WHERE table_id = ? AND place = ? AND json_extract(draft, '$.round') = ?"
    return Statement(query, (table_id, place, round_number))


def drop_all(table_id: str) -> Statement:
    return Statement("DELETE FROM jottings WHERE table_id = ?", (table_id,))


async def notes_by(database: Database, author: UserId) -> list[tuple[str, str]]:
    """Each with its table."""
    return await database.read("SELECT table_id, note FROM jottings WHERE author = ? AND note != ''", author)


def drop_notes_by(author: UserId) -> Statement:
    return Statement("UPDATE jottings SET note = '', author = NULL WHERE author = ?", (author,))
