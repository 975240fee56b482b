"""The Discord client: loads the cogs, syncs their commands, and hands interactions to the handler."""

import asyncio
import hashlib
import importlib
import json
import logging

import discord
import yarl
from discord import app_commands
from discord.ext import commands

from bot.app import command_ids
from bot.app.tables import TableService
from bot.app.workers import make_cards_with
from bot.interactions.courier import Courier
from bot.interactions.handler import Handler
from bot.interactions.limits import REMEMBERED, Limits
from bot.interactions.places import DiscordPlaces
from bot.store import key_values, log, ownership
from bot.timekeeper import Timekeeper

logger = logging.getLogger(__name__)

# Replies need none of these. They are for the board, the log mirror, reminders, the outbox and threads.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, create_public_threads=True, send_messages_in_threads=True, attach_files=True
)


class Tree(app_commands.CommandTree["Adjutant"]):
    """The slash commands, with their errors sent to the handler."""

    async def on_error(self, interaction: discord.Interaction["Adjutant"], error: app_commands.AppCommandError) -> None:
        await interaction.client.handler.fail(interaction, error)


class Adjutant(commands.AutoShardedBot):
    """The bot. It needs no privileged intent and reads no messages."""

    def __init__(
        self, service: TableService, rate_limit: int = 0, gateway: yarl.URL | None = None, adopter: int | None = None
    ) -> None:
        """`adopter` is the id of an application that may take over a database that was another's."""
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.service = service
        service.places = DiscordPlaces(self)
        self.handler = Handler(service, Courier(self, service), Limits(rate_limit))
        self._gateway = gateway
        self._adopter = adopter

    async def setup_hook(self) -> None:
        assert self.application is not None and self.application_id is not None
        await ownership.claim(self.service.database, self.application_id, adopt=self._adopter == self.application_id)
        self.handler.limits.remember(await log.recent_interactions(self.service.database, REMEMBERED))
        await self.service.load_links()
        await self.service.outbox.load()
        # By name, as the cogs import this package and not the other way round.
        cogs = importlib.import_module("cogs")
        make_cards_with(cogs.load)
        await cogs.install(self)
        await self.add_cog(Timekeeper(self.service, self.handler.courier))
        await self.sync_commands(self.application)
        logger.info("Invite me: %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))

    async def launch_shard(self, gateway: yarl.URL, shard_id: int, *, initial: bool = False) -> None:
        # A sharded client goes where the API sends it, whatever discord.py's default gateway is.
        await super().launch_shard(self._gateway or gateway, shard_id, initial=initial)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await self.handler.press(interaction)

    async def close(self) -> None:
        await self.handler.drain()
        await asyncio.gather(*(shard.disconnect() for shard in self.shards.values()))
        await self.handler.drain()  # the refusals of whatever came meanwhile
        await super().close()

    async def sync_commands(self, application: discord.AppInfo) -> None:
        """Only if they have changed, as Discord rations syncs and a crash loop would spend them."""
        # Discord refuses commands for a kind of install that the application's owner hasn't enabled.
        user = application.user_integration_config is not None
        guild = application.guild_integration_config is not None or not user
        self.tree.allowed_installs = app_commands.AppInstallationType(guild=guild, user=user)
        self.tree.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=user)
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps([self.application_id, payload], sort_keys=True).encode()).hexdigest()
        if await key_values.recall(self.service.database, "commands") != digest:
            await command_ids.remember(self.service, {synced.name: synced.id for synced in await self.tree.sync()})
            await key_values.remember(self.service.database, "commands", digest)
            logger.info("Synced %d commands, %s user installs", len(payload), "with" if user else "without")
