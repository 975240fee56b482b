"""/battle replay."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.pictures.replays import replay_for
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card, CardFile
from cogs.shared import groups
from cogs.shared.map_picture import map_in_words
from cogs.shared.options import Interaction, play
from cogs.shared.wording import applying
from rules.engine.viewing import view_of


class Replaying(commands.GroupCog, group_name="battle", group_description=groups.BATTLE):
    """/battle replay."""

    @app_commands.command()
    async def replay(self, interaction: Interaction) -> None:
        """Watch the battle so far as your side knows it, or all of the last one"""
        await play(interaction, ShowReplay())


class ShowReplay(Operation, tag="battle.replay"):
    """/battle replay, and the button that does the same for whoever presses it."""

    battle: str = ""  # its id; without one, the current battle or else the latest

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        table = await service.table(caller.table_id)
        view = view_of(table, caller.actor.id if table.fogged else None)
        made = await replay_for(service, caller, self.battle, view)
        over = made.position is not None
        secret = view.fogged and not over
        card = Card(
            made.position or (map_in_words(view) if view.map and not over else ()),
            headline=f"{made.name}: the whole battle" if over else f"{made.name}: the battle so far",
            working=applying(
                (secret, "Only what you know is shown. The fog lifts when the battle ends."),
                (made.shown < made.steps, f"It shows {made.shown:,} of {made.steps:,} steps, evenly spaced."),
            ),
            picture=made.picture,
            files=[CardFile("replay.txt", "".join(f"{caption}\n" for caption in made.captions).encode())],
            private=secret or caller.press is not None,
        )
        return [card]
