"""What follows a change when turns are kept: the steps that take themselves, and the card that says who is next."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app.transaction import Idle, Transaction
from bot.app.turns import reports
from bot.app.turns.reminders import restarted_clock
from bot.app.versions import known_to, notices
from bot.replies.card import Card, describe
from rules.battles.flow import MAX_STEPS, next_step
from rules.core.people import Actor, UserId
from rules.engine.action import TableRequest
from rules.engine.state import Table
from rules.engine.turns.battle import is_computer
from rules.engine.turns.waiting import awaited
from rules.engine.view import view_of


class TurnCall(NamedTuple):
    """The game has begun to wait for somebody else, or for something else."""

    pings: Sequence[UserId]


def play(transaction: Transaction, request: TableRequest) -> list[Card]:
    """Carry out the caller's request, and all that follows from it."""
    if transaction.idle:
        raise Idle
    before = transaction.table
    return carried_on(transaction, before, transaction.play(request))


def carried_on(transaction: Transaction, before: Table, cards: list[Card]) -> list[Card]:
    """The cards of a change from `before`, then those of whatever follows from it."""
    if not (before.kept or transaction.table.kept):
        return cards
    return [*cards, *announced(transaction, before, automatic_steps(transaction), cards)]


def automatic_steps(transaction: Transaction) -> list[Card]:
    """Take every step that needs nobody, and return what the caller and the channel may know of them."""
    cards: list[Card] = []
    for _ in range(MAX_STEPS):
        if (step := next_step(transaction.table)) is None:
            return cards
        cards += taken_by(transaction, *step)
    raise RuntimeError("the steps that take themselves don't end")


def taken_by(transaction: Transaction, actor: Actor, request: TableRequest) -> list[Card]:
    """Carry out a step that isn't the caller's own."""
    told, caller = transaction.step(request, actor), transaction.caller.actor.id
    return [*known_to(told, caller), *notices(told, caller)]


def announced(transaction: Transaction, before: Table, steps: Sequence[Card], sent: Sequence[Card] = ()) -> list[Card]:
    """The steps as a report, then the turn card if one is due. `sent` are the cards that go before them."""
    table, caller = transaction.table, transaction.caller
    was, now = _waits(before), _waits(table)
    heard_from = any(user == caller.actor.id for user, _, _ in was)
    if was != now or heard_from or before.settings.remind != table.settings.remind:
        transaction.statements.append(restarted_clock(table, caller))
    called = {user for card in (*sent, *steps) for user in card.pings}
    fresh = [user for user, *wait in now if (user, *wait) not in was and user not in called and not is_computer(user)]
    call = TurnCall([user for user in fresh if user != caller.actor.id])
    return transaction.ready(reports.gathered(steps, describe(call, view_of(table)) if fresh else None))


def _waits(table: Table) -> list[tuple[UserId, str, int]]:
    """Who is awaited, for what, and in which round. A side that anybody may join has nobody's id."""
    waiting = awaited(table)
    return [(user, each.task, table.rounds_ended) for each in waiting for user in each.players(table) or [""]]
