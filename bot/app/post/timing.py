"""Starting a side's clock when its call has been delivered, and stopping a person's clocks while they are away."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.clock import DAY, SideClock
from bot.store import clocks, people, players
from bot.store.tables import UnreadableTable
from rules.core.people import UserId
from rules.core.piece import Side


class Deadlines(NamedTuple):
    """The clocks of the sides that a card calls."""

    clocks: Mapping[Side, SideClock]


class Absence(NamedTuple):
    """How long one battle will wait."""

    battle: str  # its name
    guild: str | None
    table_id: str
    until: float


async def clocks_after_call(service: TableService, caller: Caller, users: Collection[UserId]) -> dict[Side, SideClock]:
    """The clocks of those people's sides, as they would be if their call were delivered now."""
    battle = (await service.table(caller.table_id)).battle
    if not (battle and battle.clock):
        return {}
    timed, sides = await clocks.load(service.database, caller.table_id, battle), set(map(battle.side_of, users))
    return {side: it.after_call(battle, caller.time.timestamp()) for side, it in timed.items() if side in sides}


async def note_call(service: TableService, caller: Caller, users: Collection[UserId]) -> None:
    """Those people have been called, so their time runs."""
    if not await clocks_after_call(service, caller, users):
        return
    async with service.transaction(caller) as transaction:
        battle, timed = transaction.table.battle, await clocks_after_call(service, caller, users)
        transaction.statements += [clocks.save(caller.table_id, battle, *each) for each in timed.items() if battle]
    for due in (clock.due(battle) for clock in timed.values() if battle):
        service.alarm.ring_by(due or float("inf"))


async def go_away(service: TableService, caller: Caller, days: int) -> list[Absence]:
    """Stop the clocks and reminders of all the caller's battles, and of any that they join meanwhile. 0 ends that."""
    user, now, absences = caller.actor.id, caller.time.timestamp(), []
    await service.database.write([people.save_away(user, now + days * DAY if days else None)])
    for table_id, guild in (await players.tables_of(service.database, user)).items():
        there = Caller.unprompted(caller.id, table_id, caller.time)
        with suppress(UnreadableTable):
            async with service.transaction(there) as transaction:
                battle = transaction.table.battle
                if battle is None or (side := battle.side_of(user)) is None:
                    continue
                clock = (await clocks.load(service.database, table_id, battle))[side].away(now + days * DAY, now)
                transaction.statements.append(clocks.save(table_id, battle, side, clock))
            service.alarm.ring_by(clock.due(battle) or float("inf"))
            absences.append(Absence(battle.name, guild, table_id, clock.away_until or now))
    return absences
