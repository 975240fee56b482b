"""The two Again buttons of version 0.1.0, which held a pointer where today's hold the request itself."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.controls.long_controls import Resume
from bot.app.dispatch import serve
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card
from rules.core.piece import Piece
from rules.engine import names
from rules.engine.request import TableRequest


class Again(Operation, tag="Again"):
    """Repeat an entry's command, without spending again what was staked on it."""

    entry: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller.settling_nothing()) as transaction:
            command = TableRequest.unpack((await transaction.history()).find(self.entry).action)
        unstaked = {field: 0 for field, _ in command if field in ("chips", "points")}
        # "new Iguana" added its piece the first time, and now means that one.
        stocked = {
            field: profile.name
            for field, value in command
            if str(value).lower().startswith("new ") and (profile := names.from_stock(value, Piece))
        }
        return await serve(service, caller, command.but(**unstaked, **stocked))


class AttackAgain(Operation, tag="AttackAgain"):
    """Repeat a piece's last attack, which the upgrade saved under the two pieces' ids."""

    by: str
    at: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        return await serve(service, caller, Resume(id=f"{self.by}#{self.at}"))
