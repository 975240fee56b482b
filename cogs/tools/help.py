"""/help."""

import re
from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

import data
from bot.app import command_ids
from bot.app.caller import Caller
from bot.app.house_rules import current_view
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card, Menu
from bot.replies.markup import authored
from cogs.house_rules.wording import filled_in
from cogs.shared.options import Interaction, Words, play
from rules.core.text import fold, pick

TOPICS: dict[str, dict[str, str]] = data.load("help")["topics"]
_COMMAND = re.compile(r"`/([a-z -]+)`")  # with no options, as a tap can't fill those in


class Help(commands.Cog):
    """The /help command."""

    @app_commands.command()
    async def help(self, interaction: Interaction, topic: Transform[str, Words(TOPICS)] | None = None) -> None:
        """How to play with Adjutant

        Args:
            topic: Such as gm, rolling or chips
        """
        await play(interaction, ShowHelp(topic=topic))


class ShowHelp(Operation, tag="ShowHelp"):
    """One help topic. The default fits the game being played."""

    topic: str | None = None
    page: int | None = None  # set by a control, whose card it then replaces

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view, ids = await current_view(service, caller), await command_ids.recall(service)
        wargame = view.game if view.session and view.game != "rpg" else None
        usual = "battles" if view.battle else wargame or "playing"
        titled = {fold(page["title"]): name for name, page in TOPICS.items()}.get(fold(self.topic or ""))
        topic = titled or pick(self.topic or usual, TOPICS, "help topic")
        text = filled_in(TOPICS[topic]["text"].strip(), view.rules)
        text = _COMMAND.sub(lambda found: command_ids.tappable(found[1], ids), text)
        others = {name: page["title"] for name, page in TOPICS.items() if name != topic}
        menu = Menu("More help", ShowHelp(page=0), "topic", others)
        card = Card(authored(text).split("\n"), [menu], headline=TOPICS[topic]["title"], private=True)
        return [card.but(edits=self.page is not None)]
