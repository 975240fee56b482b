"""A person's shelf: pieces that they can bring to any table."""

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.store import shelf
from bot.store.shelf import MAX_SAVED
from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.refusals import NeedsChoice, NeedsConfirmation, Refusal
from rules.core.text import fold_name, pick
from rules.engine.permissions import require_control
from rules.engine.pieces import names
from rules.engine.view import TableView

__all__ = ["MAX_SAVED", "delete", "find", "own_piece", "save", "saved"]


async def saved(service: TableService, user: UserId) -> list[Piece]:
    return await shelf.load(service.database, user)


async def find(service: TableService, user: UserId, typed: str) -> Piece:
    pieces = {piece.name: piece for piece in await saved(service, user)}
    if not pieces:
        raise Refusal("Your shelf is empty. /character save puts a piece of yours on it.")
    return pieces[pick(typed, pieces, "piece on your shelf")]


async def own_piece(service: TableService, caller: Caller, typed: str | None) -> Piece:
    """The piece on the table that the caller means to save."""
    view = await service.view(caller.table_id, caller.actor.id)
    piece = names.existing(view, view.viewer, typed, Piece) if typed else _usual(view)
    require_control(view, caller.actor, piece)
    return piece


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


async def delete(service: TableService, user: UserId, typed: str, *, confirmed: bool) -> Piece:
    """Delete a saved piece and return it. One that was named only in part is confirmed."""
    piece = await find(service, user, typed)
    if not (confirmed or fold_name(piece.name) == fold_name(typed)):
        raise NeedsConfirmation(f"Take {piece.name} off your shelf? That can't be undone.", f"Delete {piece.name}")
    await service.database.write([shelf.drop(user, piece.name)])
    return piece


def _usual(view: TableView) -> Piece:
    own = [piece for piece in view.pieces.values() if piece.owner == view.viewer]
    if not own:
        raise Refusal("You have no piece here to save. /character new builds one.")
    likeliest = [piece for piece in own if not piece.driven] or own
    if likeliest[1:]:
        raise NeedsChoice("Which one?", "piece", {piece.ref: piece.name for piece in likeliest})
    return likeliest[0]
