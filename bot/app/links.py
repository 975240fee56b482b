"""Letting a channel share another's table."""

from bot.app.caller import Caller
from bot.app.mirror import Channel
from bot.app.tables import TableService
from bot.replies.card import Card
from bot.store import links
from rules.actions.links import AnnounceLink
from rules.core.refusals import Refusal


async def link(service: TableService, caller: Caller, here: Channel, home: Channel, table_id: str) -> Card:
    """`table_id` is the table that `home` plays at."""
    if here.id in (home.id, table_id):
        raise Refusal("That is this channel's own table. Give this command in the channel that is to share it.")
    if here.id in service.links.values() or (await service.table(here.id)).session:
        raise Refusal("This channel has a table of its own in use. End its session, and unlink any that share it.")
    # Managing this channel gives no say over the other's table.
    guest = caller.but(table_id=table_id, actor=caller.actor.but(manager=False))
    async with service.transaction(guest) as transaction:
        *_, card = transaction.play(AnnounceLink(channel=here.name, home=home.name))
        stored = transaction.stored
        transaction.statements.append(links.save(here.id, table_id, stored.table.sessions_played, stored.seq))
    service.links[here.id] = table_id
    return card


async def unlink(service: TableService, caller: Caller, here: Channel, *, manages_here: bool) -> Card:
    if here.id not in service.links:
        raise Refusal("This channel isn't linked to another's table. /session link does that.")
    async with service.transaction(caller.but(actor=caller.actor.but(manager=manages_here))) as transaction:
        *_, card = transaction.play(AnnounceLink(channel=here.name))
        transaction.statements.append(links.drop(here.id))
    service.links.pop(here.id, None)
    return card
