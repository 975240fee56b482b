"""Reminding the people whom a game waits for, and what the other side may do once that has failed."""

from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.replies.card import Card, describe
from bot.store import waits
from bot.store.database import Statement
from bot.store.waits import Clock
from rules.battles.flow import computer_to_play
from rules.engine.state import Table
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of

MAX_REMINDERS = 3


class TurnReminder(NamedTuple):
    """The game still waits."""

    number: int


def restarted_clock(table: Table, caller: Caller) -> Statement:
    """A wait begins now. The computer's is due at once, so that a restart finds it."""
    if computer_to_play(table):
        return waits.save(caller.table_id, Clock(caller.time))
    due = _next_reminder(table, caller.time)
    return waits.save(caller.table_id, Clock(due)) if due else waits.drop(caller.table_id)


async def remind(service: TableService, caller: Caller, post: Callable[[Card, str], Awaitable[bool]]) -> None:
    """Post the table's reminder, if it is still due. It counts only if `post` says that it has arrived."""
    clock, table = await waits.load(service.database, caller.table_id), await service.table(caller.table_id)
    if not (clock.due and clock.due <= caller.time):
        return
    due, sent = _next_reminder(table, caller.time), clock.reminders
    if due and await post(describe(TurnReminder(sent + 1), view_of(table)), f"reminder due {clock.due}"):
        sent += 1
    async with service.transaction(caller) as transaction:
        if await waits.load(service.database, caller.table_id) == clock:  # or somebody has played meanwhile
            counted = waits.save(caller.table_id, Clock(due if sent < MAX_REMINDERS else None, sent))
            transaction.statements.append(counted if due else waits.drop(caller.table_id))


async def is_overdue(service: TableService, table_id: str) -> bool:
    """Whether the last reminder has gone out, and nothing has come of it."""
    return (await waits.load(service.database, table_id)).reminders >= MAX_REMINDERS


def _next_reminder(table: Table, now: datetime) -> datetime | None:
    hours = table.settings.remind
    anybody = any(decision.players(table) for decision in awaited(table))
    return now + timedelta(hours=hours) if hours != "off" and anybody else None
