"""Posts and removes a table's board, for those who have the right."""

from collections.abc import Callable

from bot.app.caller import Caller
from bot.app.pictures.drawings import drawn
from bot.app.tables import TableService
from bot.feeds.posts import board_digest
from bot.feeds.publisher import Publisher, end_of_log
from bot.feeds.records import Feed, Key
from bot.replies.card import Card
from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.engine.view import TableView
from rules.engine.viewing import view_of


def may_move(view: TableView, actor: Actor) -> bool:
    return view.session is None or actor.manager or actor.id in view.session.seated


async def played_table(service: TableService, table_id: str) -> TableView:
    """The channel's view, if there is anything for a board to show."""
    view = await service.view(table_id)
    if not view.sessions_played:
        raise Refusal("Nothing has been played here yet, so there is no board. /session start begins a session.")
    return view


async def new_board(service: TableService, caller: Caller, lay_out: Callable[[TableView], Card]) -> tuple[Card, Feed]:
    """A board to post in the caller's channel, and the feed that will keep it current once it has a message."""
    stored = await service.stored(caller.table_id)
    card = await drawn(service.database, caller.table_id, lay_out(view_of(stored.table)))
    return card, Feed(Key(caller.table_id, "board"), caller.channels[0], end_of_log(stored), digest=board_digest(card))


async def remove_board(service: TableService, caller: Caller) -> None:
    if not may_move(await service.view(caller.table_id), caller.actor):
        raise Refusal("Only somebody at this table can take its board down. Take a seat with /session join.")
    if not await Publisher.of(service).replace_board(caller.table_id, None):
        raise Refusal("This table has no board. /board posts one.")
