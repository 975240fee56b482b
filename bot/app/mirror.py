"""Starting, moving and stopping the copy of a table's log."""

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.feeds.records import Cursor, Feed, Key
from bot.replies.card import Card
from bot.store import feeds
from rules.actions.mirror import AnnounceMirror
from rules.core.model import FrozenModel
from rules.core.refusals import Refusal


class Channel(FrozenModel):
    """A channel that the bot can post in."""

    id: str
    name: str


async def point_mirror(service: TableService, caller: Caller, to: Channel | None) -> Card:
    """Copy the log to that channel from now on, or with none stop."""
    key = Key(caller.table_id, "mirror")
    if to and to.id == caller.table_id:
        raise Refusal("That is the table's own channel. Pick another for the mirror.")
    async with service.transaction(caller) as transaction:
        if to is None and await feeds.load(service.database, key) is None:
            raise Refusal("This log isn't being mirrored. Name a channel to begin.")
        cursor = Cursor(transaction.table.sessions_played, transaction.stored.seq)
        *_, card = transaction.play(AnnounceMirror(channel=to.name if to else None))
        transaction.statements.append(feeds.point(Feed(key, to.id, cursor)) if to else feeds.drop(key))
    return card
