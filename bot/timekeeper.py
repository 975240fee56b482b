"""The background task that sends reminders, late posts and the computer's turns."""

import asyncio
import logging
import sqlite3
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.app.turns import computer, reminders
from bot.interactions.courier import Courier
from bot.interactions.handler import cause
from bot.store import outbox, waits
from rules.core.people import ADJUTANT

logger = logging.getLogger(__name__)

LONGEST_SLEEP = timedelta(hours=1)  # no reminder is set for sooner, so none is overslept
RETRY = timedelta(minutes=5)


class Timekeeper(commands.Cog):
    """Posts what is left in the outbox, plays any turn of the computer's that was cut off, and sends reminders."""

    def __init__(self, service: TableService, courier: Courier) -> None:
        self._courier = courier
        self._service = service

    async def cog_load(self) -> None:
        self._task = asyncio.create_task(self._run())

    async def cog_unload(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _run(self) -> None:
        while True:
            now = discord.utils.utcnow()
            try:
                wake = await self._attend_to_all(now)
            except sqlite3.Error as error:
                logger.warning("Reminders wait, as the database failed: %s", error)
                wake = now + RETRY
            await asyncio.sleep((wake - discord.utils.utcnow()).total_seconds())

    async def _attend_to_all(self, now: datetime) -> datetime:
        """Returns when to look again."""
        database, wake = self._service.database, now + LONGEST_SLEEP
        for table_id in dict.fromkeys([*await outbox.tables(database), *await waits.due_by(database, now)]):
            try:
                await self._attend_to(table_id)
            except Exception as error:
                logger.warning("Table %s must wait: %s", table_id, cause(error))
                wake = now + RETRY
        return min(wake, await waits.next_due(database, now) or wake)

    async def _attend_to(self, table_id: str) -> None:
        now = discord.utils.utcnow()
        caller = Caller(
            str(discord.utils.time_snowflake(now)),
            table_id,
            None,
            ADJUTANT,
            now,
            discord.utils.DEFAULT_FILE_SIZE_LIMIT_BYTES,
        )
        await self._courier.post_left_over(table_id)
        with self._courier.outbox.holding(caller.id):
            while cards := await computer.play_turn(self._service, caller):
                for card in (card for card in cards if not card.private):
                    await self._courier.post(table_id, table_id, card)
        await reminders.remind(self._service, caller, partial(self._courier.post, table_id, table_id))
