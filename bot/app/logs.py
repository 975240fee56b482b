"""Reading a table's log, as one person may."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Self

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.entries import Entry, LogScope
from bot.exports import LogFormat, export
from bot.replies.card import CardFile
from bot.store import log
from bot.store.database import Database
from rules.core.people import UserId
from rules.core.refusals import Refusal


@dataclass(frozen=True)
class LogReader:
    """One session's entries, without those that are hidden from the caller."""

    database: Database
    scope: LogScope

    @classmethod
    async def open(cls, service: TableService, caller: Caller, session: int | None) -> Self:
        """The numbered session's log, or else the latest's."""
        table = await service.table(caller.table_id)
        latest = table.sessions_played
        if not latest:
            raise Refusal("This table has no log yet. /session start begins one.")
        if session and session > latest:
            raise Refusal(f"There is no session {session} here: the latest is session {latest}.")
        # Anybody can start a session as its GM, so the seat opens no earlier session's secrets.
        gm = caller.actor.id in table.gms and session in (None, latest)
        return cls(service.database, LogScope(caller.table_id, session or latest, caller.actor.id, gm))

    @property
    def session(self) -> int:
        return self.scope.session

    def entries(self) -> AsyncIterator[Entry]:
        return log.entries(self.database, self.scope)

    async def latest(self, limit: int, before: int | None, player: UserId | None, search: str) -> list[Entry]:
        return await log.latest(self.database, self.scope, limit, before, player, search)

    async def export(self, form: LogFormat, limit: int) -> list[CardFile]:
        return await export(self.database, self.scope, form, limit)
