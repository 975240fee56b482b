"""Reading a table's log, as one person may."""

from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Self

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.entries import Entry, LogScope
from bot.exports import LogFormat, export
from bot.replies.card import CardFile
from bot.store import links, log
from bot.store.database import Database
from rules.core.people import UserId
from rules.core.refusals import Refusal


async def scope_of(
    service: TableService, caller: Caller, session: int, reader: UserId | None = None, *, gm: bool = False
) -> LogScope:
    """A session's log as it may be read in the caller's channel, which if it is linked is from the link on."""
    first_session, first_seq = await _linked_at(service, caller)
    if session < first_session:
        raise Refusal(f"Session {session} was over before this channel was linked. Read it in the table's own channel.")
    return LogScope(caller.table_id, session, reader, gm, first_seq if session == first_session else 1)


async def require_replayable(service: TableService, caller: Caller, battle_id: str) -> None:
    """A replay tells what the log does."""
    began = await links.battle_start(service.database, caller.table_id, battle_id)
    if began and began < await _linked_at(service, caller):
        raise Refusal("That battle began before this channel was linked. Watch it in the table's own channel.")


async def _linked_at(service: TableService, caller: Caller) -> tuple[int, int]:
    """The session and entry at which the caller's channel began to share the table, or zeros if it is its own."""
    linked = [channel for channel in caller.channels if service.links.get(channel) == caller.table_id]
    return await links.start(service.database, linked[0]) if linked else (0, 0)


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
            raise Refusal("This table has no log yet. A /roll or /session start begins one.")
        if session and session > latest:
            raise Refusal(f"There is no session {session} here: the latest is session {latest}.")
        # Anybody can start a session as its GM, so the seat opens no earlier session's secrets.
        gm = caller.actor.id in table.gms and session in (None, latest)
        return cls(service.database, await scope_of(service, caller, session or latest, caller.actor.id, gm=gm))

    @property
    def session(self) -> int:
        return self.scope.session

    def entries(self) -> AsyncIterator[Entry]:
        return log.entries(self.database, self.scope)

    async def latest(self, limit: int, before: int | None, player: UserId | None, search: str) -> list[Entry]:
        return await log.latest(self.database, self.scope, limit, before, player, search)

    async def export(self, form: LogFormat, limit: int) -> list[CardFile]:
        return await export(self.database, self.scope, form, limit)
