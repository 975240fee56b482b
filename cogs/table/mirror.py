"""/log channel."""

from collections.abc import Sequence
from typing import TypeAlias

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel, AppCommandThread, Transform
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.mirror import Channel, point_mirror
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.client import Adjutant
from bot.feeds.publisher import Publisher
from bot.feeds.records import Key
from bot.interactions.reach import lacking
from bot.replies.card import Card, describe
from bot.replies.markup import code, player, small
from cogs.shared import groups
from cogs.shared.options import Interaction, play
from rules.actions.mirror import MirrorAnnounced
from rules.core.refusals import Refusal
from rules.core.text import clean, listed
from rules.engine.view import TableView

Picked: TypeAlias = AppCommandChannel | AppCommandThread


class ChannelOption(app_commands.Transformer[Adjutant]):
    """A text channel or a thread."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        kind = discord.ChannelType
        return [kind.text, kind.news, kind.public_thread, kind.private_thread, kind.news_thread]


class _Writable(ChannelOption):
    """A channel of this server in which both the caller and Adjutant may post."""

    async def transform(self, interaction: Interaction, value: Picked) -> Channel:
        name, guild = clean(value.name), interaction.client.get_guild(interaction.guild_id or 0)
        if guild is None:
            raise Refusal("I can only mirror a log in a server that has added Adjutant. /log export works anywhere.")
        if value.guild_id != guild.id or not _may_post(value, value.permissions):
            raise Refusal(f"You can't post in #{name}. Pick a channel of this server where you can.")
        known = value.resolve() or (value.parent if isinstance(value, AppCommandThread) else None)
        rights = known.permissions_for(guild.me) if known else None
        if rights and not _may_post(value, rights):
            raise Refusal(f"I can't post in #{name}. Give me {posting_rights(value)} there, or pick another.")
        if value.type is discord.ChannelType.private_thread and not (rights and rights.manage_threads):
            try:
                await interaction.client.fetch_channel(value.id)
            except (discord.Forbidden, discord.NotFound):
                raise Refusal(
                    f"I am not in the private thread #{name}. Mention me there first, or pick another."
                ) from None
        return Channel(id=str(value.id), name=name)


def posting_rights(channel: object) -> str:
    return listed(lacking(channel, discord.Permissions.none()))


def _may_post(channel: Picked, rights: discord.Permissions) -> bool:
    locked = isinstance(channel, AppCommandThread) and channel.locked and not rights.manage_threads
    return not (locked or lacking(channel, rights))


class Mirror(commands.GroupCog, group_name="log", group_description=groups.LOG):
    """The /log channel command."""

    @app_commands.command()
    async def channel(self, interaction: Interaction, channel: Transform[Channel, _Writable] | None = None) -> None:
        """GM: copy the log's public entries to another channel as they happen

        Args:
            channel: Where to. Leave it out to stop copying
        """
        await play(interaction, MirrorLog(to=channel))


class MirrorLog(Operation, tag="MirrorLog"):
    """Start, move or stop the log's mirror."""

    to: Channel | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        card = await point_mirror(service, caller, self.to)
        Publisher.of(service).follow(Key(caller.table_id, "mirror"))
        return [card]


@describe.register
def _announced(announced: MirrorAnnounced, view: TableView) -> Card:
    by = player(view, announced.by)
    if announced.channel is None:
        return Card(headline=f"{by} stops mirroring the log")
    how = small(f"Hidden entries stay out of it. {code('/log channel')} with no channel stops it.")
    return Card([how], headline=f"{by} mirrors the log to #{announced.channel}")
