"""Answers called rolls from their cards, and finds the calls that are open."""

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.app.turns import flow
from bot.replies.card import Card
from rules.actions.calls import AnswerCall, RollCall
from rules.engine.view import TableView
from rules.engine.viewing import view_of


async def answer_call(service: TableService, caller: Caller, answer: AnswerCall) -> tuple[list[Card], TableView]:
    """The roll's cards, and the channel's view just after it. The call notes which message was pressed."""
    card = (caller.channels[0], caller.press.split()[1]) if caller.channels and caller.press else None
    async with service.transaction(caller) as transaction:
        cards = flow.play(transaction, answer.but(card=card))
    return cards, view_of(transaction.table)


async def view_with_calls(service: TableService, table_id: str) -> TableView | None:
    """The channel's view, if a call is open. This is asked after every change, and most need no view."""
    table = await service.table(table_id)
    return view_of(table) if table.waiting(RollCall) else None
