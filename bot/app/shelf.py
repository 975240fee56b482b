"""A person's shelf: pieces that they can bring to any table."""

from bot.app.tables import TableService
from bot.store import shelf
from bot.store.shelf import MAX_SAVED
from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import fold_name, pick

__all__ = ["MAX_SAVED", "delete", "find", "save", "saved"]


async def saved(service: TableService, user: UserId) -> list[Piece]:
    return await shelf.load(service.database, user)


async def find(service: TableService, user: UserId, typed: str) -> Piece:
    pieces = {piece.name: piece for piece in await saved(service, user)}
    if not pieces:
        raise Refusal("Your shelf is empty. /character save puts a piece of yours on it.")
    return pieces[pick(typed, pieces, "piece on your shelf")]


async def save(service: TableService, user: UserId, piece: Piece, *, confirmed: bool) -> bool:
    """Save a copy that is tied to no table, and say whether it replaced one. Replacing another piece's is confirmed."""
    pieces = {fold_name(other.name): other for other in await saved(service, user)}
    old = pieces.get(fold_name(piece.name))
    if len(pieces) >= MAX_SAVED and not old:
        raise Refusal(f"Your shelf holds {MAX_SAVED} pieces, and is full. Make room with /character delete.")
    if old and not (confirmed or (old.id and old.id == piece.id) or old.detached() == piece.detached()):
        raise NeedsConfirmation(
            f"Your shelf already has a {old.profile or old.noun} called {old.name}, and saving this one replaces it "
            "for good. To keep both, rename this one first.",
            f"Replace {old.name}",
        )
    await service.database.write([shelf.save(user, piece.detached().but(id=piece.id))])  # the id tells it next time
    return old is not None


async def delete(service: TableService, user: UserId, name: str) -> None:
    await service.database.write([shelf.drop(user, name)])
