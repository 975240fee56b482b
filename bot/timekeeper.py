"""Posting in a channel when a wait runs out, with no command to answer."""

import asyncio
import logging
import sqlite3
from datetime import datetime, timedelta
from functools import partial

import discord
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.pictures.drawings import drawn
from bot.app.tables import TableService
from bot.app.turns import computer, reminders
from bot.feeds import posts
from bot.interactions.handler import explain
from bot.replies.card import Card
from bot.replies.message import compose
from bot.store import waits
from rules.core.people import ADJUTANT

logger = logging.getLogger(__name__)

LONGEST_SLEEP = timedelta(hours=1)  # no reminder is set for sooner, so none is overslept
RETRY = timedelta(minutes=5)


class Timekeeper(commands.Cog):
    """Sends reminders, and plays any turn of the computer's that was cut off. What is due outlives a restart."""

    def __init__(self, client: discord.Client, service: TableService) -> None:
        self._client = client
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
        for table_id in await waits.due_by(database, now):
            try:
                await self._attend_to(table_id)
            except Exception as error:
                logger.warning("Table %s must wait: %s", table_id, explain(error))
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
        while cards := await computer.play_turn(self._service, caller):
            for card in (card for card in cards if not card.private):
                await self._post(table_id, card)
        await reminders.remind(self._service, caller, partial(self._post, table_id))

    async def _post(self, table_id: str, card: Card) -> None:
        """A channel that is closed to the bot will stay so, and its game must be able to end all the same."""
        card, channel = (
            await drawn(self._service.database, table_id, card),
            self._client.get_partial_messageable(int(table_id)),
        )
        seq = (await self._service.stored(table_id)).seq
        try:
            # Discord drops a post that repeats a recent nonce, so a restart before it is counted doesn't double it.
            await channel.send(**compose(card, table_id).as_new, nonce=posts.digest(f"{table_id} {seq} {card.text}"))
        except discord.HTTPException as error:
            if posts.diagnose(error) == "failing":
                raise
            logger.info("I can't post at table %s: %s", table_id, error)
