"""Saving a piece to the caller's shelf, which many cards offer."""

from collections.abc import Sequence

from bot.app import shelf
from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Accent, Card
from bot.replies.markup import code
from rules.core.piece import Piece


class SavePiece(Operation, tag="shelf.save"):
    """Save one of the caller's pieces as it stands."""

    piece: str | None = None
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        piece = await shelf.own_piece(service, caller, self.piece)
        return [await saved(service, caller, piece, confirmed=self.confirmed)]


async def saved(service: TableService, caller: Caller, piece: Piece, *, confirmed: bool) -> Card:
    replaced = await shelf.save(service, caller.actor.id, piece, confirmed=confirmed)
    return Card(
        headline=f"{piece.name} is on your shelf" + (", in place of the earlier copy" if replaced else ""),
        lines=[f"{code('/character load')} brings a copy to any table. Save again to keep later changes."],
        accent=Accent.SUCCESS,
        private=True,
    )
