"""A person's shelf: pieces that they can bring to any table."""

from bot.app.tables import TableService
from bot.store import shelf
from bot.store.shelf import MAX_SAVED
from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.core.text import fold_name, pick

__all__ = ["MAX_SAVED", "delete", "find", "save", "saved"]


async def saved(service: TableService, user: UserId) -> list[Piece]:
    return await shelf.load(service.database, user)


async def find(service: TableService, user: UserId, typed: str) -> Piece:
    pieces = {piece.name: piece for piece in await saved(service, user)}
    if not pieces:
        raise Refusal("Your shelf is empty. /character save puts a piece of yours on it.")
    return pieces[pick(typed, pieces, "piece on your shelf")]


async def save(service: TableService, user: UserId, piece: Piece) -> bool:
    """Save a copy that is tied to no table, and say whether it took the place of one."""
    names = [fold_name(other.name) for other in await saved(service, user)]
    replaces = fold_name(piece.name) in names
    if len(names) >= MAX_SAVED and not replaces:
        raise Refusal(f"Your shelf holds {MAX_SAVED} pieces, and is full. Make room with /character delete.")
    await service.database.write([shelf.save(user, piece.detached())])
    return replaces


async def delete(service: TableService, user: UserId, name: str) -> None:
    await service.database.write([shelf.drop(user, name)])
