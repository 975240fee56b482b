"""A reply that is edited as a long job goes on, and that is put right if the bot stops first."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.interactions.refusals import SEND_ERRORS, with_or_without_files
from bot.replies.card import Card
from bot.replies.message import compose
from bot.store import key_values

logger = logging.getLogger(__name__)
TOKEN_LIFE = 14 * 60  # seconds, of the 15 minutes for which an interaction can edit its reply
LAST_EDIT = 30  # seconds to allow for making and sending the result
PACE = 10  # seconds between edits that can be skipped
_STORED = "unfinished cards"


def outlives_token(caller: Caller) -> bool:
    """Whether the bot can edit a reply through its channel, as it must once the interaction has expired."""
    return caller.reach == "full" and not caller.lacks


class ProgressCards:
    """The cards whose jobs haven't ended. Where they are is stored, for the next process to find after a kill."""

    def __init__(self, client: discord.Client, service: TableService) -> None:
        self._client, self._database = client, service.database
        self._open: list[list[int]] = []  # each a channel and a message
        self._saving = asyncio.Lock()

    async def left_over(self) -> list["ProgressCard"]:
        """Those that an earlier process never finished. Call it before any is opened."""
        self._open = json.loads(await key_values.recall(self._database, _STORED) or "[]")
        return [ProgressCard(self, channel, message) for channel, message in self._open]

    async def open(self, interaction: discord.Interaction, caller: Caller, card: Card) -> "ProgressCard":
        """Take over the reply, which shows that card. If deferring made it private, a public one replaces it."""
        message: discord.InteractionMessage | discord.WebhookMessage = await interaction.original_response()
        if message.flags.ephemeral and caller.reach != "caller":
            message = await interaction.followup.send(**compose(card, "").as_new, wait=True)
            with suppress(*SEND_ERRORS):
                await interaction.delete_original_response()
        channel = int(caller.channels[0])
        if outlives_token(caller):
            self._open.append([channel, message.id])
            await self._save()
        return ProgressCard(self, channel, message.id, message.edit, card)

    async def forget(self, channel: int, message: int) -> None:
        if [channel, message] in self._open:
            self._open.remove([channel, message])
            await self._save()

    def editor(self, channel: int, message: int) -> Callable[..., Awaitable[object]]:
        return self._client.get_partial_messageable(channel).get_partial_message(message).edit

    async def _save(self) -> None:
        async with self._saving:
            await key_values.remember(self._database, _STORED, json.dumps(self._open))


class ProgressCard:
    """One message. It is edited through its interaction for as long as that lasts, which takes no permission."""

    def __init__(
        self,
        cards: ProgressCards,
        channel: int,
        message: int,
        edit: Callable[..., Awaitable[object]] | None = None,
        shown: Card | None = None,
    ) -> None:
        self._cards, self._place, self._by_token, self._shown = cards, (channel, message), edit, shown
        self._opened = self._edited = asyncio.get_running_loop().time()

    async def update(self, card: Card, *, skippable: bool) -> None:
        too_soon = asyncio.get_running_loop().time() - self._edited < PACE
        if card != self._shown and not (skippable and too_soon):
            await self._show(card)

    async def finish(self, card: Card) -> None:
        await self._show(card)
        await self._cards.forget(*self._place)

    async def _show(self, card: Card) -> None:
        self._shown, self._edited = card, asyncio.get_running_loop().time()
        fresh = self._edited - self._opened < TOKEN_LIFE
        edit = self._by_token if self._by_token and fresh else self._cards.editor(*self._place)
        try:
            await with_or_without_files(partial(_edit, edit), card)
        except SEND_ERRORS as error:  # not its text, which can quote the interaction's token
            logger.warning("Couldn't edit message %s: %s", self._place[1], type(error).__name__)


async def _edit(edit: Callable[..., Awaitable[object]], card: Card) -> None:
    await edit(**compose(card, "").as_edit)
