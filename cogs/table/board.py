"""/board."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.feeds import boards
from bot.feeds.posts import add_privately, reply_id
from bot.feeds.publisher import Publisher
from bot.feeds.records import Feed
from bot.interactions.handler import explain
from bot.interactions.reach import is_guest
from bot.interactions.responder import refusal
from bot.replies.card import Card, CardButton
from bot.replies.markup import who
from cogs.shared.options import Interaction, play
from cogs.table.board_layout import board
from rules.engine.view import TableView


class Board(commands.Cog):
    """The /board command."""

    @app_commands.command(name="board")
    async def show(self, interaction: Interaction, remove: bool = False) -> None:
        """Post one status message that keeps itself current. It takes the place of the last one

        Args:
            remove: Take the board down instead
        """
        if remove:
            await play(interaction, RemoveBoard())
        elif is_guest(interaction):
            await play(interaction, Snapshot())
        else:
            await _post(interaction)


async def _post(interaction: Interaction) -> None:
    """The reply itself becomes the board, which takes no permission to post."""
    service, posted = interaction.client.service, list[Feed]()

    async def work(caller: Caller) -> Sequence[Card]:
        view = await boards.played_table(service, caller.table_id)
        if not boards.may_move(view, caller.actor):
            return [_snapshot(view).but(private=True)]
        card, feed = await boards.new_board(service, caller, board)
        posted.append(feed)
        return [card]

    await interaction.client.handler.answer(interaction, work)
    for feed in posted:
        message = await reply_id(interaction)
        try:
            await Publisher.of(service).replace_board(feed.key.table_id, feed._replace(message=message))
        except Exception as error:  # the handler has answered already
            await add_privately(
                interaction, refusal(explain(error)).but(headline="That board won't keep itself current")
            )


def _snapshot(view: TableView) -> Card:
    card = board(view, "As things stood when this was last refreshed.")
    return card.but(controls=[CardButton("Refresh", Snapshot(again=True))])


class Snapshot(Operation, tag="Snapshot"):
    """A board that is updated only by its Refresh button."""

    again: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        return [_snapshot(await boards.played_table(service, caller.table_id)).but(edits=self.again)]


class RemoveBoard(Operation, tag="RemoveBoard"):
    """Delete the table's board, and stop updating it."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        await boards.remove_board(service, caller)
        return [Card(headline=f"{who(caller.actor)} takes the board down")]
