"""Sending cards in answer to one interaction, by whichever of Discord's routes is still open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import aiohttp
import discord

from bot.replies import controls
from bot.replies.card import Accent, Card
from bot.replies.message import compose, upload, without_controls

logger = logging.getLogger(__name__)
T = TypeVar("T")
PATIENCE = 2  # seconds, of the 3 that Discord allows
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_BAD_REQUEST = 400


def refusal(text: str) -> Card:
    return Card([text], accent=Accent.FAILURE, private=True)


_UNSENT = refusal("I couldn't send all of my reply. Whatever was done stands, and /log show has it.")
_FORM_TOO_LATE = refusal("I was too slow to open that form, and nothing has changed. Try again.")


class Responder:
    """Answers one interaction. A failure is logged and owned up to, but never raised: whatever was done stands."""

    def __init__(self, interaction: discord.Interaction, draw: Callable[[str, Card], Awaitable[Card]]) -> None:
        self._interaction = interaction
        self._draw = draw
        self._acknowledged = False
        self._thinking = False

    @property
    def _has_placeholder(self) -> bool:
        """Whether Discord shows a private "thinking" message, which the next private card must be edited into."""
        return self._thinking and self._acknowledged

    async def in_time(self, work: Awaitable[T]) -> T:
        """Await the work, and defer if it takes too long."""
        deferring: list[asyncio.Task[bool]] = []
        loop = asyncio.get_running_loop()
        alarm = loop.call_later(PATIENCE, lambda: deferring.append(loop.create_task(self._attempt(self._defer()))))
        try:
            return await work
        finally:
            alarm.cancel()
            for task in deferring:
                await task

    async def send(self, table_id: str, cards: Sequence[Card], *, once: bool = False) -> None:
        """Send the cards in order. With `once`, the card that was pressed can't be used again."""
        first, *rest = cards
        if once and (pressed := self._interaction.message) and not (first.edits or first.form):
            if pressed.flags.ephemeral and first.private:
                first = first.but(edits=True)
            else:
                await self._attempt(self._use_up(pressed))
        arrived = [await self._attempt(self._send(card, table_id)) for card in (first, *rest)]
        if not all(arrived):
            await self._attempt(self._send(_UNSENT, table_id))

    async def _defer(self) -> None:
        """A press needs no placeholder. A command's is private, as the result may yet be a refusal or a secret."""
        self._thinking = self._interaction.message is None
        await self._interaction.response.defer(ephemeral=True, thinking=self._thinking)

    async def _use_up(self, pressed: discord.Message) -> None:
        """A public card stays as a record, without its controls. A private one was only a question, and goes."""
        if not pressed.flags.ephemeral:
            await self._edit(view=without_controls(pressed))
            return
        if not self._acknowledged:
            await self._attempt(self._defer())
        await self._interaction.delete_original_response()

    async def _send(self, card: Card, table_id: str) -> None:
        if card.form and not self._acknowledged:
            await self._interaction.response.send_modal(controls.modal(table_id, card.form))
            return
        card = _FORM_TOO_LATE if card.form else await self._draw(table_id, card)
        if self._has_placeholder and not card.private:
            await self._attempt(self._deliver(Card(["Done. The result follows."], private=True), table_id))
        try:
            await self._deliver(card, table_id)
        except discord.HTTPException as error:
            # Discord's pages disagree on whether a follow-up may hold both a layout and files.
            files = [file for file in (card.picture, *card.files) if file]
            if error.status != _BAD_REQUEST or error.code == _ALREADY_ACKNOWLEDGED or not files:
                raise
            await self._deliver(card.but(picture=None, files=()), table_id)
            self._acknowledged = True
            await self._interaction.followup.send(files=[upload(file) for file in files], ephemeral=card.private)

    async def _deliver(self, card: Card, table_id: str) -> None:
        interaction, message = self._interaction, compose(card, table_id)
        if (self._has_placeholder and card.private) or (card.edits and interaction.message):
            await self._edit(**message.as_edit)
        elif self._acknowledged:
            await interaction.followup.send(**message.as_new, ephemeral=card.private)
        else:
            await interaction.response.send_message(**message.as_new, ephemeral=card.private)
        self._thinking = False

    async def _edit(self, **changes: Any) -> None:
        """Edit the card that was pressed, or the placeholder."""
        if self._acknowledged:
            await self._interaction.edit_original_response(**changes)
        else:
            await self._interaction.response.edit_message(**changes)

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
