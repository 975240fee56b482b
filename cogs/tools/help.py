"""/help."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

import data
from bot.app.queries import Query
from bot.replies.card import Card, Menu
from bot.replies.markup import authored
from cogs.shared.options import Interaction, Words, play
from rules.core.text import fold, pick
from rules.engine.view import TableView

TOPICS: dict[str, dict[str, str]] = data.load("help")["topics"]


class Help(commands.Cog):
    """The /help command."""

    @app_commands.command()
    async def help(self, interaction: Interaction, topic: Transform[str, Words(TOPICS)] | None = None) -> None:
        """How to play with Adjutant

        Args:
            topic: Such as gm, rolling or chips
        """
        await play(interaction, ShowHelp(topic=topic))


class ShowHelp(Query, tag="ShowHelp"):
    """One help topic. The default fits the game being played."""

    topic: str | None = None

    def render(self, view: TableView) -> Card:
        wargame = view.game if view.session and view.game != "rpg" else None
        titled = {fold(page["title"]): name for name, page in TOPICS.items()}.get(fold(self.topic or ""))
        topic = titled or pick(self.topic or wargame or "playing", TOPICS, "help topic")
        others = {name: page["title"] for name, page in TOPICS.items() if name != topic}
        lines = authored(TOPICS[topic]["text"].strip()).split("\n")
        return Card(lines, [Menu("More help", ShowHelp(page=0), "topic", others)], headline=TOPICS[topic]["title"])
