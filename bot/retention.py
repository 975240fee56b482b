"""The hourly chores: above all, deleting what nobody is coming back for."""

import logging
import sqlite3
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands, tasks

from bot.client import Adjutant
from bot.interactions.refusals import SEND_ERRORS
from bot.store import erasure, maps, offers, outbox, servers, vacuum

logger = logging.getLogger(__name__)
GRACE = timedelta(days=30)  # from leaving a server to deleting its tables


class Retention(commands.Cog):
    """Runs the hourly clean-up."""

    def __init__(self, bot: Adjutant) -> None:
        self._bot = bot
        self._database = bot.service.database

    async def cog_load(self) -> None:
        self._hourly.start()

    async def cog_unload(self) -> None:
        self._hourly.cancel()

    @commands.Cog.listener()
    @commands.Cog.listener("on_guild_available")  # how a join is reported while the bot is starting
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._database.write([servers.present(str(guild.id))])

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._database.write([servers.departed(str(guild.id), discord.utils.utcnow())])

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        for chore in (self._sweep, self._follow_application, partial(vacuum.rebuild_if_due, self._database)):
            try:
                await chore()
            except (*SEND_ERRORS, sqlite3.Error) as error:
                logger.warning("A chore waits for the next hour: %s", error)
        logger.debug("Housekeeping is done")

    async def _follow_application(self) -> None:
        """Its owner may have enabled user installs since."""
        if self._hourly.current_loop:
            await self._bot.sync_commands(await self._bot.application_info())

    async def _sweep(self) -> None:
        now = discord.utils.utcnow()
        # Asked afresh: discord.py's cache also holds servers where only a user has the app, and ones left unseen.
        member_of = [str(guild.id) async for guild in self._bot.fetch_guilds(limit=None, with_counts=False)]
        lapsed = [offers.drop_lapsed(now), outbox.drop_lapsed(now), maps.drop_unused(now)]
        await self._database.write([*servers.only(member_of, now), *lapsed])
        for table_id in await servers.abandoned(self._database, now - GRACE):
            async with self._bot.service.exclusive(table_id):
                await erasure.delete_table(self._database, table_id)
            logger.info("Deleted table %s, as I left its server over %d days ago", table_id, GRACE.days)
        await self._database.write(servers.drop_departed(now - GRACE))
