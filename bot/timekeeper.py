"""The background task that keeps the clocks, and sends reminders, late posts and the turns that need nobody."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from math import inf

import discord
from discord.ext import commands

from bot.app.tables import TableService
from bot.app.turns import computer, reminders
from bot.interactions.calls import unprompted
from bot.interactions.courier import Courier
from bot.interactions.handler import cause
from bot.replies.card import Card
from bot.store import clocks, key_values, outbox, waits

logger = logging.getLogger(__name__)

# In seconds.
LONGEST_SLEEP = 60 * 60  # no reminder is set for sooner, so none is overslept
RETRY = 5 * 60
PATIENCE = 0.1  # with one table, which is then left to finish by itself
OVERSLEPT = 60  # by more than which the machine must have been stopped


class Timekeeper(commands.Cog):
    """Sleeps from one deadline to the next, and gives the clocks back any time that the bot may have been down."""

    def __init__(self, service: TableService, courier: Courier) -> None:
        self._courier = courier
        self._service = service
        self._cut_off = {0}  # the shards that are without Discord, as the first is until it connects
        self._was_down = True
        self._next_sweep = 0.0  # of the outbox
        self._attending: dict[str, asyncio.Task[None]] = {}  # by table
        self._again: set[str] = set()  # tables that have come due while they were being attended to

    async def cog_load(self) -> None:
        with suppress(sqlite3.Error):  # before any command can stop a clock; the task tries again
            await self._note_being_up()
        self._was_down = True
        self._task = asyncio.create_task(self._run())

    async def cog_unload(self) -> None:
        tasks = [self._task, *self._attending.values()]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        if not self._cut_off:
            with suppress(sqlite3.Error):
                await self._note_being_up()

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        was_whole = not self._cut_off
        self._cut_off.add(shard)
        if was_whole:
            with suppress(sqlite3.Error):
                await self._note_being_up()
        self._was_down = True

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        if shard in self._cut_off:
            self._cut_off.remove(shard)
            self._service.alarm.ring_by(0)

    async def _run(self) -> None:
        while True:
            try:
                wake = _now() + RETRY if self._cut_off else await self._attend_to_all()
            except sqlite3.Error as error:
                logger.warning("Reminders and clocks wait, as the database failed: %s", error)
                wake, self._was_down = _now() + RETRY, True
            if self._cut_off:
                self._service.alarm.answer()
                self._next_sweep = 0
            await self._service.alarm.sleep(_now(), wake)
            self._was_down |= _now() > wake + OVERSLEPT

    async def _note_being_up(self) -> None:
        """After a kill only the last such note tells when the bot went down, so a clock may gain up to an hour."""
        database, now = self._service.database, _now()
        if self._was_down and (last := await key_values.recall(database, "up")):
            await database.write([clocks.give_back(float(last), now), key_values.save("up", str(now))])
        else:
            await key_values.remember(database, "up", str(now))
        self._was_down = False

    async def _attend_to_all(self) -> float:
        """Returns when to look again."""
        database, tables = self._service.database, self._service.alarm.answer()
        time = discord.utils.utcnow()
        now = time.timestamp()
        if self._was_down or now >= self._next_sweep:
            await self._note_being_up()
            tables += await outbox.tables(database)
            self._next_sweep = now + LONGEST_SLEEP
        for table_id in dict.fromkeys(
            [*tables, *await clocks.due_by(database, now), *await waits.due_by(database, time)]
        ):
            if table_id in self._attending:
                self._again.add(table_id)
            else:
                self._attending[table_id] = task = asyncio.create_task(self._keep_attending_to(table_id))
                await asyncio.wait([task], timeout=PATIENCE)
        reminder, deadline = await waits.next_due(database, time), await clocks.next_due(database, now)
        return min(self._next_sweep, reminder.timestamp() if reminder else inf, deadline or inf)

    async def _keep_attending_to(self, table_id: str) -> None:
        try:
            await self._attend_to(table_id)
            while table_id in self._again:
                self._again.remove(table_id)
                await self._attend_to(table_id)
        except Exception as error:
            logger.warning("Table %s must wait: %s", table_id, cause(error))
            self._next_sweep = min(self._next_sweep, _now() + RETRY)
            self._service.alarm.ring_by(self._next_sweep)
        finally:
            del self._attending[table_id]

    async def _attend_to(self, table_id: str) -> None:
        caller = unprompted(table_id)
        await self._courier.post_left_over(table_id)
        with self._courier.outbox.holding(caller.id):
            await self._post(table_id, await computer.play_late_turns(self._service, caller))
            while (cards := await computer.play_turn(self._service, caller)) is not None:
                await self._post(table_id, cards)
        await reminders.remind(self._service, caller, partial(self._courier.post, table_id, table_id))

    async def _post(self, table_id: str, cards: Sequence[Card]) -> None:
        for card in cards:
            if not card.private:
                await self._courier.post(table_id, table_id, card)


def _now() -> float:
    return discord.utils.utcnow().timestamp()
