"""Sending cards in answer to one interaction, by whichever of Discord's routes is still open."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.interactions.calls import Calls, Sent
from bot.interactions.reach import is_guest
from bot.interactions.refusals import SEND_ERRORS, with_or_without_files
from bot.replies import controls
from bot.replies.card import Accent, Card
from bot.replies.message import compose, pinged, upload, without_controls
from bot.replies.splitting import pieces, summons

logger = logging.getLogger(__name__)
T = TypeVar("T")
# In seconds, of the 3 that Discord allows for a first response.
PATIENCE = 1.5  # for the work, before deferring
SENDING = 0.5  # more for a first response to arrive, before it is tried another way
GUESTS_FOLLOW_UPS = 5  # all that Discord allows an app that only its user has installed
_ALREADY_ACKNOWLEDGED = 40060
_BAD_REQUEST = 400


def refusal(text: str) -> Card:
    return Card([text], accent=Accent.FAILURE, private=True)


_UNSENT = refusal("I couldn't send all of my reply. Whatever was done stands, and /log show has it.")
_TOO_MANY = "Discord lets me send no more for that command here. /turn and /log show have the rest."
_DROPPED = (ConnectionError, aiohttp.ClientOSError, aiohttp.ServerDisconnectedError)
_FORM_TOO_LATE = refusal("I was too slow to open that form, and nothing has changed. Try again.")


class Responder:
    """Answers one interaction. A failure is logged and owned up to, but never raised: whatever was done stands."""

    def __init__(
        self,
        interaction: discord.Interaction,
        draw: Callable[[str, Card], Awaitable[Card]],
        calls: Calls,
    ) -> None:
        self.failed = False  # whether any card didn't arrive
        self._interaction = interaction
        self._draw = draw
        self._calls = calls
        self._message: int | None = None  # the id of the latest that was sent
        self._held_back: list[Card] = []  # for a guest's last follow-up
        self._unfilled = False  # a first response stalled, and the defer that replaced it still needs its card
        self._acknowledged = False
        self._thinking = False
        self._follow_ups = 0
        self._began = asyncio.get_running_loop().time()

    @property
    def _has_placeholder(self) -> bool:
        """Whether Discord shows a private "thinking" message, which the next private card must be edited into."""
        return self._thinking and self._acknowledged

    @property
    def _is_at_last_follow_up(self) -> bool:
        return self._follow_ups >= GUESTS_FOLLOW_UPS - 1 and is_guest(self._interaction)

    async def in_time(self, work: Awaitable[T]) -> T:
        """Await the work, and defer if it takes too long."""
        deferring: list[asyncio.Task[bool]] = []
        loop = asyncio.get_running_loop()
        alarm = loop.call_later(PATIENCE, lambda: deferring.append(loop.create_task(self._attempt(self._defer))))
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
                await self._attempt(partial(self._use_up, pressed))
        if not all([await self._draw_and_send(card, table_id) for card in (first, *rest)]):
            self.failed = True
            await self._draw_and_send(_UNSENT, table_id)

    async def finish(self, table_id: str) -> None:
        """Spend a guest's last follow-up on the card that matters most, which is the newest that everybody reads."""
        if not (held := self._held_back):
            return
        last = next((card for card in reversed(held) if not card.private), held[-1])
        if held[1:]:
            posts = [post for card in held if card.private == last.private for post in card.posts]
            last = last.but(working=[*last.working, _TOO_MANY], posts=posts)
        await self._send_piece(last, table_id)

    async def _draw_and_send(self, card: Card, table_id: str) -> bool:
        arrived = True
        for piece in pieces(await self._calls.addressed(table_id, await self._draw(table_id, card))):
            if self._is_at_last_follow_up:
                self._held_back.append(piece)
            else:
                arrived &= await self._send_piece(piece, table_id)
        return arrived

    async def _send_piece(self, card: Card, table_id: str) -> bool:
        self._message = None
        arrived = await self._attempt(partial(self._send, card, table_id))
        self._unfilled = False  # the next card may be private where that one wasn't
        if arrived:
            channel, guild = self._interaction.channel_id, self._interaction.guild_id
            sent = Sent(table_id, str(channel), str(guild) if guild else None, self._message)
            await self._calls.arrived(sent, card, self._follow_up)
        return arrived

    async def _defer(self) -> None:
        """A press needs no placeholder. A command's is private, as the result may yet be a refusal or a secret."""
        self._thinking = self._interaction.message is None
        await self._acknowledge(thinking=self._thinking, private=True)

    async def _acknowledge(self, *, thinking: bool, private: bool) -> None:
        """discord.py would wait a second after a 500, which there is no time for, so the second try is ours."""
        defer = partial(self._interaction.response.defer, ephemeral=private, thinking=thinking)
        try:
            await asyncio.wait_for(defer(), SENDING)
        except TimeoutError:
            await self._attempt(defer)

    async def _use_up(self, pressed: discord.Message) -> None:
        """A public card stays as a record, without its controls. A private one was only a question, and goes."""
        if not pressed.flags.ephemeral:
            await self._edit(view=without_controls(pressed))
            return
        if not self._acknowledged:
            await self._attempt(self._defer)
        await self._interaction.delete_original_response()

    async def _send(self, card: Card, table_id: str) -> None:
        if card.form and not self._acknowledged:
            await self._interaction.response.send_modal(controls.modal(table_id, card.form))
            return
        card = _FORM_TOO_LATE if card.form else card
        if self._has_placeholder and not card.private:
            await self._clear_placeholder(card, table_id)
        try:
            await with_or_without_files(partial(self._deliver, table_id), card)
        except discord.HTTPException as error:
            # Discord's pages disagree on whether a follow-up may hold both a layout and files.
            files = [file for file in (card.picture, *card.files) if file]
            if error.status != _BAD_REQUEST or _was_acknowledged(error) or not files:
                raise
            await self._deliver(table_id, card.but(picture=None, files=()))
            self._acknowledged = True
            if not self._is_at_last_follow_up:
                await self._follow_up(files=[upload(file) for file in files], ephemeral=card.private)

    async def _clear_placeholder(self, card: Card, table_id: str) -> None:
        """Until it has been filled, a follow-up would go into it and be private. So it gets the card's first line."""
        outcome = Card([card.text.partition("\n")[0]], private=True)
        if await self._attempt(partial(self._deliver, table_id, outcome)):
            await self._attempt(self._interaction.delete_original_response)

    async def _deliver(self, table_id: str, card: Card) -> None:
        edits = bool(card.edits and self._interaction.message)
        if edits or card.private:  # neither notifies anybody
            card = card.but(pings=())
        if not self._acknowledged:
            await self._respond(card, table_id, edits=edits)
        elif self._unfilled:
            await self._fill(card, table_id)
        elif edits or (self._has_placeholder and card.private):
            await self._edit(**compose(card, table_id).as_edit)
        else:
            await self._follow_up(**compose(card, table_id).as_new, ephemeral=card.private)
        self._thinking = False

    async def _respond(self, card: Card, table_id: str, *, edits: bool) -> None:
        """The first response. One that is held up, as an upload can be, gives way to a defer and an edit."""
        response = self._interaction.response
        deadline = max(self._began + PATIENCE, asyncio.get_running_loop().time()) + SENDING
        try:
            async with asyncio.timeout_at(deadline):
                if edits:
                    await response.edit_message(**compose(card, table_id).as_edit)
                else:
                    answered = await response.send_message(**compose(card, table_id).as_new, ephemeral=card.private)
                    self._message = answered.message_id
        except TimeoutError:
            self._unfilled = await self._attempt(partial(self._acknowledge, thinking=not edits, private=card.private))
            await self._fill(card, table_id)

    async def _fill(self, card: Card, table_id: str) -> None:
        """Edit the card into the defer that replaced it. An edit notifies nobody, so its call follows."""
        if pinged(card) and (await self._interaction.original_response()).content:
            return  # it has arrived after all, and so has its ping
        await self._interaction.edit_original_response(**compose(card.but(pings=()), table_id).as_edit)
        if pinged(card):
            await self._follow_up(**compose(summons(card), table_id).as_new)

    async def _follow_up(self, **message: Any) -> None:
        self._message = (await self._interaction.followup.send(**message, wait=True)).id
        self._follow_ups += 1

    async def _edit(self, **changes: Any) -> None:
        """Edit the card that was pressed, or the placeholder."""
        if self._acknowledged:
            await self._interaction.edit_original_response(**changes)
        else:
            await self._interaction.response.edit_message(**changes)

    async def _attempt(self, sending: Callable[[], Awaitable[object]]) -> bool:
        try:
            try:
                await sending()
            except _DROPPED:  # discord.py knows the error numbers for this only on macOS and Windows
                await sending()
        except SEND_ERRORS as error:
            # discord.py tries again after a 500, and the first try may have arrived.
            if not _was_acknowledged(error):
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


def _was_acknowledged(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == _ALREADY_ACKNOWLEDGED
