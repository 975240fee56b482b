"""/session link and unlink."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.app import links
from bot.app.caller import Caller
from bot.app.mirror import Channel
from bot.replies.card import Card, describe
from bot.replies.markup import code, who
from cogs.shared import groups
from cogs.shared.options import Interaction
from cogs.table.mirror import ChannelOption, Picked
from rules.actions.links import LinkAnnounced
from rules.core.refusals import Refusal
from rules.core.text import clean
from rules.engine.view import TableView


class _Readable(ChannelOption):
    async def transform(self, interaction: Interaction, value: Picked) -> Picked:
        if value.guild_id != interaction.guild_id or not value.permissions.view_channel:
            raise Refusal(f"You can't read #{clean(value.name)}. Pick a channel of this server that you can.")
        return value


class Links(commands.GroupCog, group_name="session", group_description=groups.SESSION):
    """/session link and unlink."""

    @app_commands.command()
    async def link(self, interaction: Interaction, channel: Transform[Picked, _Readable]) -> None:
        """GM: play here at another channel's table, with the same pieces, chips and log

        Args:
            channel: Where the session is running
        """
        handler = interaction.client.handler

        async def work(caller: Caller) -> Sequence[Card]:
            home = Channel(id=str(channel.id), name=clean(channel.name))
            table_id = await handler.table_of(home.id, channel.resolve())
            return [await links.link(handler.service, caller, _here(interaction), home, table_id)]

        await handler.answer(interaction, work)

    @app_commands.command()
    async def unlink(self, interaction: Interaction) -> None:
        """GM: give this channel its own table again"""
        handler, manages = interaction.client.handler, interaction.permissions.manage_channels

        async def work(caller: Caller) -> Sequence[Card]:
            return [await links.unlink(handler.service, caller, _here(interaction), manages_here=manages)]

        await handler.answer(interaction, work)


def _here(interaction: Interaction) -> Channel:
    return Channel(id=str(interaction.channel_id), name=clean(getattr(interaction.channel, "name", "") or "here"))


@describe.register
def _announced(link: LinkAnnounced, view: TableView) -> Card:
    if link.home is None:
        return Card(["It has a table of its own again."], headline=f"{who(link.by)} unlinks #{link.channel}")
    return Card(
        headline=f"#{link.channel} now shares the table of #{link.home}",
        lines=["The pieces, chips and combat are the same in both. The log can be read here too, from this entry on."],
        working=[f"Linked by {who(link.by)}. {code('/session unlink')} ends it."],
    )
