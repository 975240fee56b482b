"""The one place that answers an interaction."""

import asyncio
import logging
from collections.abc import Awaitable, Sequence
from typing import TypeVar

import aiohttp
import discord

from bot.replies import wire
from bot.replies.card import Card
from bot.replies.message import compose

logger = logging.getLogger(__name__)
T = TypeVar("T")
PATIENCE = 2  # seconds, of the 3 that Discord allows
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_UNSENT = Card(["I couldn't send all of my reply. Whatever was done stands, and /log show has it."], private=True)
_ALREADY_ACKNOWLEDGED = 40060


class Responder:
    """A failure is logged and owned up to, but never raised: whatever was done stands."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._acknowledged = False

    async def in_time(self, work: Awaitable[T]) -> T:
        """Await the work, and defer if it takes too long."""
        deferring: list[asyncio.Task[None]] = []
        loop = asyncio.get_running_loop()
        alarm = loop.call_later(PATIENCE, lambda: deferring.append(loop.create_task(self._defer())))
        try:
            return await work
        finally:
            alarm.cancel()
            for task in deferring:
                await task

    async def send(self, table_id: str, cards: Sequence[Card]) -> None:
        if self._acknowledged and cards[0].edits and not cards[0].lines:  # too late to take the controls away
            cards = cards[1:]
        if self._acknowledged and not cards[0].private:  # the first follow-up fills the private, deferred reply
            cards = [Card(["Done. The result follows."], private=True), *cards]
        arrived = [await self._attempt(self._send(card, table_id)) for card in cards]
        if not all(arrived):
            await self._attempt(self._send(_UNSENT, table_id))

    async def _defer(self) -> None:
        """Privately, as deferring fixes who sees the reply and the result may yet be a refusal or a secret."""
        await self._attempt(self._interaction.response.defer(ephemeral=True, thinking=True))

    async def _send(self, card: Card, table_id: str) -> None:
        interaction, message = self._interaction, compose(card, table_id)
        if self._acknowledged:
            await wire.follow_up(interaction, message, private=card.private)
        elif card.edits and interaction.message:
            await wire.edit(interaction, message)
        else:
            await wire.reply(interaction, message, private=card.private)

    async def _attempt(self, sending: Awaitable[object]) -> bool:
        try:
            await sending
        except SEND_ERRORS as error:
            # discord.py tries again after a 500, and the first try may have arrived.
            if not (isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED):
                logger.warning("Couldn't answer interaction %s: %s", self._interaction.id, self._redacted(error))
                return False
        except Exception:
            logger.exception("Couldn't make the reply to interaction %s", self._interaction.id)
            return False
        self._acknowledged = True
        return True

    def _redacted(self, error: Exception) -> str:
        """Some errors quote the address, with which anybody could post as the bot."""
        return str(error).replace(self._interaction.token, "…")
