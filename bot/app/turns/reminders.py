"""Reminding the people whom a game waits for, and finding the side that has kept it waiting too long."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.post.upkeep import turn_name
from bot.app.tables import TableService
from bot.replies.card import Card, describe
from bot.store import clocks, waits
from bot.store.database import Statement
from bot.store.waits import Wait
from rules.battles.clock import MISSES_TO_CLAIM
from rules.battles.flow import called, waits_for_bot
from rules.core.people import UserId
from rules.core.piece import Side
from rules.engine.awaited import Awaited
from rules.engine.models.battle import is_computer
from rules.engine.models.state import Table
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of

MAX_REMINDERS = 3


class TurnReminder(NamedTuple):
    """The game still waits."""

    number: int
    pings: Sequence[UserId]


def changed_wait(before: Table, table: Table, caller: Caller) -> Iterator[Statement]:
    """What the caller's change does to the table's reminders.

    In a battle they lead to a claim, so nothing that can be repeated at will may delay one or restart their count.
    """
    heard_from = any(caller.actor.id in decision.players(before) for decision in called(before))
    if _whose_wait(before) != _whose_wait(table) or (table.battle is None and heard_from):
        yield waits.save(caller.table_id, Wait(_next_reminder(table, caller.time)))
    elif _progress(before) != _progress(table) and (due := _next_reminder(table, caller.time)):
        yield waits.answered(caller.table_id, due)
    if (for_bot := waits_for_bot(table)) or waits_for_bot(before):
        yield waits.save_for_bot(caller.table_id, for_bot)


def _owed_by_people(table: Table) -> list[Awaited]:
    """The awaited decisions that aren't the computer's. A plan may hand one straight back, so it is among them."""
    return [decision for decision in awaited(table) if not any(map(is_computer, decision.players(table)))]


def _whose_wait(table: Table) -> object:
    """Who is waited for in which round, and all else that decides when the table is next looked at."""
    owed = [(decision.side, user) for decision in _owed_by_people(table) for user in decision.players(table)]
    awaits = {side if table.battle else user for side, user in owed}  # a side chooses its own teammates
    stage = table.battle and (table.battle.stage, table.battle.paused)
    return awaits, table.rounds_ended, stage, table.settings.remind


def _progress(table: Table) -> object:
    """How far the round has got. It moves on as a question is answered, and as a unit begins or is done."""
    return [decision.task for decision in _owed_by_people(table)], table.turns.done, table.turns.acting is None


async def remind(service: TableService, caller: Caller, post: Callable[[Card, str], Awaitable[bool]]) -> None:
    """Post the table's reminder, if it is still due. It counts only if `post` says that it has arrived."""
    wait, table = await waits.load(service.database, caller.table_id), await service.table(caller.table_id)
    if not (wait.due and wait.due <= caller.time):
        return
    due, sent, away = _next_reminder(table, caller.time), wait.reminders, await _away(service, caller, table)
    pings = [user for decision in called(table) if decision.side not in away for user in decision.players(table)]
    if due and pings and await post(describe(TurnReminder(sent + 1, pings), view_of(table)), f"reminder {wait.due}"):
        sent += 1
    async with service.transaction(caller) as transaction:
        if await waits.load(service.database, caller.table_id) == wait:  # or somebody has played meanwhile
            counted = Wait(due if sent < MAX_REMINDERS else None, sent) if due else Wait(None)
            transaction.statements.append(waits.save(caller.table_id, counted))
            if sent > wait.reminders:
                transaction.statements += await _counted(service, caller, transaction.table, pings)


async def _counted(service: TableService, caller: Caller, table: Table, pings: Sequence[UserId]) -> list[Statement]:
    """With no clock, one more reminder this round for those people's sides, however often the wait has restarted."""
    if not (battle := table.battle) or battle.clock:
        return []
    turn, timed = turn_name(table), await clocks.load(service.database, caller.table_id, battle)
    return [
        clocks.save(caller.table_id, battle, side, clock._replace(turn=turn, missed=clock.reminders_for(turn) + 1))
        for side, clock in timed.items()
        if side in map(battle.side_of, pings)
    ]


async def is_dawdling(service: TableService, caller: Caller) -> bool:
    """Whether the caller has had every reminder this round, and so could put off a claim by an order and its undo."""
    table = await service.table(caller.table_id)
    if not (battle := table.battle) or battle.clock or (side := battle.side_of(caller.actor.id)) is None:
        return False
    clock = (await clocks.load(service.database, caller.table_id, battle))[side]
    return clock.reminders_for(turn_name(table)) >= MAX_REMINDERS


async def overdue_sides(service: TableService, caller: Caller, table: Table) -> list[Side]:
    """Those against which the win may be claimed: by the clock if there is one, and otherwise by the reminders."""
    battle = table.battle
    if battle is None or battle.stage == "joining" or battle.paused:
        return []
    if battle.clock:
        timed = await clocks.load(service.database, caller.table_id, battle)
        late = [side for side, clock in timed.items() if clock.missed >= MISSES_TO_CLAIM]
    else:
        reminded = (await waits.load(service.database, caller.table_id)).reminders >= MAX_REMINDERS
        late = [decision.side for decision in called(table) if reminded]
    away = await _away(service, caller, table) if late else []
    return [side for side in late if side not in away]


async def _away(service: TableService, caller: Caller, table: Table) -> list[Side]:
    timed = await clocks.load(service.database, caller.table_id, table.battle) if table.battle else {}
    return [side for side, clock in timed.items() if clock.is_away(caller.time.timestamp())]


def _next_reminder(table: Table, now: datetime) -> datetime | None:
    hours = table.settings.remind
    anybody = any(decision.players(table) for decision in _owed_by_people(table))
    paused = table.battle and table.battle.paused
    return now + timedelta(hours=hours) if hours != "off" and anybody and not paused else None
