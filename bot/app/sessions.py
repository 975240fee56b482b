"""Starting and ending sessions, with the log attached to the recap."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.house_rules import follow_server
from bot.app.logs import scope_of
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.app.turns import flow
from bot.exports import FORMATS, export
from bot.replies.card import Card
from bot.replies.fitting import file_cards
from rules.actions.session import EndSession, StartSession
from rules.battles.ending import EndBattle, left_with_the_win
from rules.engine.permissions import NeedsAgreement


class OpenSession(Operation, tag="OpenSession"):
    """Start a session, ending an idle one first."""

    start: StartSession

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            number = transaction.table.sessions_played
            recap = transaction.play(EndSession(lapsed=True))[-1] if transaction.idle else None
            await follow_server(service, transaction)
            before = transaction.table
            opening = flow.carried_on(transaction, before, transaction.play(self.start))
        return [*await _with_log(service, caller, number, recap), *opening] if recap else opening


class CloseSession(Operation, tag="CloseSession"):
    """End the session, with any battle in it, and post its log."""

    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            before = transaction.table
            closing = self._end_battle(transaction) if before.battle else []
            *_, recap = flow.carried_on(transaction, before, transaction.play(EndSession()))
        return [*closing, *await _with_log(service, caller, transaction.table.sessions_played, recap)]

    def _end_battle(self, transaction: Transaction) -> list[Card]:
        how = "abandoned" if left_with_the_win(transaction.table, transaction.caller.actor) else "called off"
        try:
            cards = transaction.play(EndBattle(how=how, confirmed=self.confirmed))
        except NeedsAgreement as question:
            raise NeedsAgreement(f"end the session, and {question}", of=question.of) from None
        return [flow.posted(transaction, card) for card in cards]


async def _with_log(service: TableService, caller: Caller, session: int, recap: Card) -> list[Card]:
    """The recap with the public log, to read and to verify."""
    scope = await scope_of(service, caller, session)
    files = [await export(service.database, scope, form, caller.file_limit) for form in FORMATS]
    return file_cards(recap, [part for parts in files for part in parts])
