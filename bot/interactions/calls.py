"""Calls each person as they have chosen, and does what follows from a call: clocks, DMs, and the last turn card."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

import discord

from bot.app.caller import Caller
from bot.app.cards import outbox
from bot.app.post import threads, timing
from bot.app.tables import TableService
from bot.interactions.refusals import SEND_ERRORS
from bot.replies.card import DETAILS, Accent, Card, CardButton, describe
from bot.replies.markup import code, link, markdown, plain
from bot.replies.message import compose, pinged
from bot.replies.splitting import summons
from bot.store import people, turn_cards
from bot.store.database import Statement
from bot.store.turn_cards import TurnCard
from rules.actions.reroll import Reroll
from rules.core.people import UserId
from rules.core.refusals import Refusal

logger = logging.getLogger(__name__)

Sender: TypeAlias = Callable[..., Awaitable[object]]  # of a message, by the way that its card took

PATIENCE = 3  # seconds for tidying up; Discord rations edits and renames, and discord.py would wait minutes
_DMS_CLOSED = f"Your DMs are closed to me, so I ping you here. {code('/notify')} changes that."


class Sent(NamedTuple):
    """Where a card has arrived."""

    table_id: str
    channel: str
    guild: str | None
    message: int | None  # its id, if Discord has said


class Calls:
    """Sets a card's pings and DMs before it is sent, and starts the clocks that it calls once it has arrived."""

    def __init__(self, client: discord.Client, service: TableService) -> None:
        self._client = client
        self._service = service

    async def addressed(self, table_id: str, card: Card) -> Card:
        """The card with pings only for those who want them, and with the deadline that its call sets."""
        if card.private or card.edits or not (card.pings or card.calls):
            return card
        try:
            wishes = {user: (await people.load(self._service.database, user)).notify for user in pinged(card)}
            timed = await timing.clocks_after_call(self._service, unprompted(table_id), card.calls)
            deadlines = [describe(timing.Deadlines(timed), await self._service.view(table_id))] if timed else []
        except (sqlite3.Error, Refusal) as error:
            logger.warning("A call at table %s goes out as a plain ping: %s", table_id, error)
            return card
        return card.followed_by(deadlines).but(
            pings=[user for user in wishes if wishes[user] == "ping"],
            by_dm=[user for user in wishes if wishes[user] == "dm"],
        )

    async def arrived(self, sent: Sent, card: Card, follow_up: Sender) -> None:
        """A call counts as delivered, and leaves the outbox, only once all whom it calls have been reached."""
        try:
            unreached = [user for user in card.by_dm if not await self._send_dm(sent, card, user)]
            if unreached:
                await self._ping_instead(sent, card, unreached, follow_up)
            if card.calls:
                await timing.note_call(self._service, unprompted(sent.table_id), card.calls)
            passed = await turn_cards.load(self._service.database, sent.table_id) if card.role else None
        except (*SEND_ERRORS, sqlite3.Error, Refusal) as error:
            logger.warning("A call at table %s stays in the outbox: %s", sent.table_id, error)
            return
        await self._service.outbox.strike_off(card, *([_noted(sent, card)] if card.role else []))
        if passed and passed.message != str(sent.message):
            await _tidying(self._take_button(sent.table_id, passed))
        if card.role == "end" and sent.guild:
            await _tidying(self._rename(sent, card))

    async def _send_dm(self, sent: Sent, card: Card, user: UserId) -> bool:
        """It holds a link, and no more of the game than the card's public headline."""
        note = f"{plain(card.headline) or 'You are called'}: {link(sent.guild, sent.channel)}"
        try:
            channel = await self._client.create_dm(discord.Object(int(user)))
            await channel.send(markdown(note))
        except discord.HTTPException as error:
            logger.info("A DM for table %s wasn't taken: %s", sent.table_id, error)
            return False
        return True

    async def _ping_instead(self, sent: Sent, card: Card, users: list[UserId], send: Sender) -> None:
        database = self._service.database
        unwarned = [user for user in users if not (await people.load(database, user)).warned]
        call = summons(card.but(pings=users)).but(working=[_DMS_CLOSED] if unwarned else [])
        await send(**compose(call, sent.table_id).as_new)
        if unwarned:
            await database.write([people.note_warned(user) for user in unwarned])

    async def _take_button(self, table_id: str, passed: TurnCard) -> None:
        message = self._client.get_partial_messageable(int(passed.channel)).get_partial_message(int(passed.message))
        edit = compose(outbox.unpacked(passed.card), table_id)
        await message.edit(content=edit.content, view=edit.view, allowed_mentions=discord.AllowedMentions.none())

    async def _rename(self, sent: Sent, card: Card) -> None:
        """Only a thread that the bot has opened."""
        thread = self._client.get_channel(int(sent.channel))
        if isinstance(thread, discord.Thread) and self._client.user and thread.owner_id == self._client.user.id:
            await thread.edit(name=threads.with_result(thread.name, plain(card.headline)))


def _noted(sent: Sent, card: Card) -> Statement:
    """The table's latest turn card, as it is to read once the turn has passed."""
    if card.role != "turn" or sent.message is None or not card.controls:
        return turn_cards.drop(sent.table_id)
    kept = [
        it
        for it in card.controls
        if isinstance(it.request, Reroll) or (isinstance(it, CardButton) and it.label == DETAILS)
    ]
    passed = outbox.packed(card.but(controls=kept, accent=Accent.PLAIN))
    return turn_cards.save(sent.table_id, TurnCard(sent.channel, str(sent.message), passed))


async def _tidying(work: Awaitable[None]) -> None:
    """Nothing depends on it."""
    try:
        await asyncio.wait_for(work, PATIENCE)
    except SEND_ERRORS as error:
        logger.info("Some tidying up is left undone: %s", error)


def unprompted(table_id: str) -> Caller:
    """The bot itself at that table, now."""
    now = discord.utils.utcnow()
    return Caller.unprompted(str(discord.utils.time_snowflake(now)), table_id, now)
