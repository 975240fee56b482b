"""/board."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.pictures.drawings import drawn
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.feeds.posts import add_privately, board_digest, reply_id
from bot.feeds.publisher import Publisher, end_of_log
from bot.feeds.records import Feed, Key
from bot.interactions.handler import explain
from bot.interactions.reach import is_guest
from bot.interactions.responder import refusal
from bot.replies.card import Card, CardButton
from bot.replies.markup import who
from cogs.shared.options import Interaction, play
from cogs.table.board_layout import board
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.view import TableView
from rules.engine.viewing import view_of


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


def _may_move(view: TableView, actor: Actor) -> bool:
    return view.session is None or actor.manager or actor.id in view.session.seated


def _require_table(view: TableView) -> TableView:
    if not view.sessions_played:
        raise Refusal("Nothing has been played here yet, so there is no board. /session start begins a session.")
    return view


async def _post(interaction: Interaction) -> None:
    """The reply itself becomes the board, which takes no permission to post."""
    service, posted = interaction.client.service, list[Feed]()

    async def work(caller: Caller) -> Sequence[Card]:
        stored = await service.stored(caller.table_id)
        view = _require_table(view_of(stored.table))
        if not _may_move(view, caller.actor):
            return [_snapshot(view).but(private=True)]
        card, key = await drawn(service.database, caller.table_id, board(view)), Key(caller.table_id, "board")
        posted.append(Feed(key, str(interaction.channel_id), end_of_log(stored), digest=board_digest(card)))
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
        return [_snapshot(_require_table(await service.view(caller.table_id))).but(edits=self.again)]


class RemoveBoard(Operation, tag="RemoveBoard"):
    """Delete the table's board, and stop updating it."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if not _may_move(await service.view(caller.table_id), caller.actor):
            raise Refusal("Only somebody at this table can take its board down. Take a seat with /session join.")
        if not await Publisher.of(service).replace_board(caller.table_id, None):
            raise Refusal("This table has no board. /board posts one.")
        return [Card(headline=f"{who(caller.actor)} takes the board down")]
