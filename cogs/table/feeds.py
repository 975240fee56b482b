"""Running the boards and mirrors, and telling the GM when one is stuck."""

import discord
from discord.ext import commands

from bot.client import Adjutant
from bot.feeds.posts import add_privately
from bot.feeds.publisher import Publisher
from bot.feeds.records import Feed, Kind, Trouble
from bot.replies.card import Accent, Card
from bot.replies.markup import code
from cogs.shared.options import Interaction
from cogs.shared.wording import sentence
from cogs.table.board_layout import board
from cogs.table.mirror import posting_rights

_NAMES: dict[Kind, str] = {"board": "The board", "mirror": "The log's mirror"}
_CAUSES: dict[Trouble, str] = {
    "forbidden": "I need {rights} in {channel}",
    "gone": "its channel is gone",
    "archived": "{channel} is archived or locked",
    "failing": "several tries have failed",
}
_WAYS_OUT: dict[Kind, str] = {
    "board": f"{code('/board')} posts a new one here.",
    "mirror": f"{code('/log channel')} moves or stops it.",
}


class Feeds(commands.Cog):
    """Runs the publisher for as long as the bot runs. It has no commands."""

    def __init__(self, bot: Adjutant) -> None:
        self.publisher = Publisher(bot, bot.service, board)
        bot.handler.after_reply.append(self._report_stuck_feeds)

    async def cog_load(self) -> None:
        await self.publisher.open()

    async def cog_unload(self) -> None:
        await self.publisher.close()

    async def _report_stuck_feeds(self, interaction: Interaction) -> None:
        """A bot can say something privately only in answer, so the news waits for the GM's next command."""
        if not self.publisher.unreported:
            return
        table_id = await interaction.client.handler.locate(interaction)
        if not self.publisher.has_unreported(table_id):
            return
        session = (await interaction.client.service.view(table_id)).session
        if session and str(interaction.user.id) in (session.gms or session.seated):
            for feed in await self.publisher.take_unreported(table_id):
                await add_privately(interaction, _notice(interaction, feed))


def _notice(interaction: Interaction, feed: Feed) -> Card:
    assert feed.trouble
    here = feed.channel == str(interaction.channel_id)
    channel = interaction.channel if here else interaction.client.get_channel(int(feed.channel))
    name = getattr(channel, "name", None)
    cause = _CAUSES[feed.trouble].format(channel=f"#{name}" if name else "its channel", rights=posting_rights(channel))
    # Discord tells a bot nothing of a private thread that it isn't in.
    if feed.trouble == "forbidden" and (
        channel is None or (isinstance(channel, discord.Thread) and channel.is_private())
    ):
        cause += ", and in a private thread to be mentioned there once"
    lines = [
        f"{sentence(cause)}.",
        f"Play goes on, and it catches up when it can. {_WAYS_OUT[feed.key.kind]}",
    ]
    return Card(lines, headline=f"{_NAMES[feed.key.kind]} is stuck", accent=Accent.FAILURE)
