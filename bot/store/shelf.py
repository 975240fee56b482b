"""Each person's saved pieces and forces."""

from pydantic import TypeAdapter

from bot.store.database import Database, Statement
from rules.core.people import UserId
from rules.core.piece import NewPiece, Piece
from rules.core.text import fold_name
from rules.roster.forces import SavedForce

MAX_SAVED = 50
MAX_FORCES = 25
_FORCE = "FORCE "  # begins a force's key. A folded name has no capitals, so no piece's does
_PIECE: TypeAdapter[Piece] = TypeAdapter(NewPiece)


async def load(database: Database, user: UserId) -> list[Piece]:
    return [_PIECE.validate_json(row) for row in await _rows(database, user, forces=False)]


async def load_forces(database: Database, user: UserId) -> list[SavedForce]:
    return [SavedForce.model_validate_json(row) for row in await _rows(database, user, forces=True)]


def save(user: UserId, piece: Piece) -> Statement:
    return _save(user, fold_name(piece.name), _PIECE.dump_json(piece).decode(), MAX_SAVED)


def save_force(user: UserId, force: SavedForce) -> Statement:
    return _save(user, _FORCE + fold_name(force.name), force.model_dump_json(), MAX_FORCES)


def drop_force(user: UserId, name: str) -> Statement:
    return Statement("DELETE FROM shelf WHERE user = ? AND key = ?", (user, _FORCE + fold_name(name)))


def drop(user: UserId, name: str) -> Statement:
    return Statement("DELETE FROM shelf WHERE user = ? AND key = ?", (user, fold_name(name)))


def drop_all(user: UserId) -> Statement:
    return Statement("DELETE FROM shelf WHERE user = ?", (user,))


async def _rows(database: Database, user: UserId, *, forces: bool) -> list[str]:
    query = "SELECT piece FROM shelf WHERE user = ? AND (key GLOB ?) = ? ORDER BY key"
    return [row for (row,) in await database.read(query, user, f"{_FORCE}*", forces)]


def _save(user: UserId, key: str, saved: str, most: int) -> Statement:
    """In place of any of its name. It counts again, as the same person may be saving at two tables."""
    others = "SELECT count(*) FROM shelf WHERE user = ?1 AND key != ?2 AND (key GLOB ?5) = (?2 GLOB ?5)"
    return Statement(
        f"REPLACE INTO shelf SELECT ?1, ?2, ?3 WHERE ({others}) < ?4", (user, key, saved, most, f"{_FORCE}*")
    )
