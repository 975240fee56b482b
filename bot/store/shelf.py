"""Each person's saved pieces."""

from pydantic import TypeAdapter

from bot.store.database import Database, Statement
from rules.actions.adding import NewPiece
from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.text import fold_name

MAX_SAVED = 50
_PIECE: TypeAdapter[Piece] = TypeAdapter(NewPiece)


async def load(database: Database, user: UserId) -> list[Piece]:
    rows = await database.read("SELECT piece FROM shelf WHERE user = ? ORDER BY key", user)
    return [_PIECE.validate_json(piece) for (piece,) in rows]


def save(user: UserId, piece: Piece) -> Statement:
    """In place of any of its name. It counts again, as the same person may be saving at two tables."""
    return Statement(
        "REPLACE INTO shelf SELECT ?1, ?2, ?3 WHERE (SELECT count(*) FROM shelf WHERE user = ?1 AND key != ?2) < ?4",
        (user, fold_name(piece.name), _PIECE.dump_json(piece).decode(), MAX_SAVED),
    )


def drop(user: UserId, name: str) -> Statement:
    return Statement("DELETE FROM shelf WHERE user = ? AND key = ?", (user, fold_name(name)))


def drop_all(user: UserId) -> Statement:
    return Statement("DELETE FROM shelf WHERE user = ?", (user,))
