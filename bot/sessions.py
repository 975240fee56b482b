"""The edges of a session, where the log is handed over and an idle session makes way for a new one."""

from collections.abc import Sequence

from bot.errands import Errand
from bot.exports import FORMATS, export
from bot.replies.card import Card
from bot.service import Service
from bot.store.log import Shelf
from bot.visit import Visit
from rules.common.session import EndSession, StartSession


class OpenSession(Errand, tag="OpenSession"):
    start: StartSession

    async def serve(self, service: Service, visit: Visit) -> Sequence[Card]:
        async with service.ledger(visit) as ledger:
            number = ledger.table.sessions_played
            recap = ledger.play(EndSession(lapsed=True)) if ledger.idle else None
            opening = ledger.play(self.start)
        return [*await _with_log(service, visit, number, recap), opening] if recap else [opening]


class CloseSession(Errand, tag="CloseSession"):
    async def serve(self, service: Service, visit: Visit) -> Sequence[Card]:
        async with service.ledger(visit) as ledger:
            recap = ledger.play(EndSession())
        return await _with_log(service, visit, ledger.table.sessions_played, recap)


async def _with_log(service: Service, visit: Visit, session: int, recap: Card) -> list[Card]:
    """The recap with the public log, to read and to verify. A long log takes a message for each file."""
    shelf = Shelf(visit.table_id, session)
    files = [await export(service.database, shelf, form, visit.file_limit) for form in FORMATS]
    parts = [part for parts in files for part in parts]
    if sum(len(part.content) for part in parts) <= visit.file_limit:
        return [recap.but(files=parts)]
    return [recap, *(Card([f"Session {session}'s log: {part.name}"], files=[part]) for part in parts)]
