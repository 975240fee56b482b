"""Posting cards in a channel, with no command to answer."""

import logging
from functools import partial

import discord

from bot.app.pictures.drawings import drawn
from bot.app.tables import TableService
from bot.feeds.posts import diagnose, digest
from bot.interactions.calls import Calls, Sent
from bot.interactions.refusals import with_or_without_files
from bot.replies.card import Card
from bot.replies.message import compose
from bot.replies.splitting import pieces
from bot.store import tables

logger = logging.getLogger(__name__)


class Courier:
    """Posts cards, and strikes them off the outbox. A failure that may pass, such as an outage, is raised."""

    def __init__(self, client: discord.Client, service: TableService) -> None:
        self.outbox = service.outbox
        self.calls = Calls(client, service)
        self._client = client
        self._database = service.database

    async def post_left_over(self, table_id: str) -> None:
        async with self.outbox.left_over(table_id) as owed:
            for channel, card in owed:
                await self.post(table_id, channel, card)

    async def post(self, table_id: str, channel: str, card: Card, occasion: str = "") -> bool:
        """False if the channel is closed to the bot. `occasion` tells apart cards that aren't in the outbox."""
        card = await self.calls.addressed(table_id, await drawn(self._database, table_id, card))
        try:
            for number, piece in enumerate(pieces(card)):
                # Discord drops a post that repeats a recent nonce, so one whose answer was lost isn't made twice.
                nonce = digest(f"{table_id} {occasion} {card.posts} {number}")
                message = await with_or_without_files(partial(self._send, table_id, channel, nonce), piece)
        except discord.HTTPException as error:
            if diagnose(error) == "failing":
                raise
            logger.info("I can't post for table %s in channel %s: %s", table_id, channel, error)
            return False
        guild = await tables.server_of(self._database, table_id)
        await self.calls.arrived(Sent(table_id, channel, guild, message.id), piece, message.channel.send)
        return True

    async def _send(self, table_id: str, channel: str, nonce: str, card: Card) -> discord.Message:
        place = self._client.get_partial_messageable(int(channel))
        return await place.send(**compose(card, table_id).as_new, nonce=nonce)
