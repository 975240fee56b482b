"""Bringing one board or mirror up to date in its channel."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from hashlib import blake2s

import discord

from bot.entries import Entry
from bot.feeds.records import Cursor, Feed, Trouble
from bot.interactions.refusals import SEND_ERRORS, with_or_without_files
from bot.replies.card import MESSAGE_LIMIT, Card
from bot.replies.fitting import clipped, size
from bot.replies.markup import code, small
from bot.replies.message import compose

BATCH = 30  # entries in one message, at most

# Discord's error codes.
_UNKNOWN_MESSAGE = 10008
_EDITED_TOO_OFTEN = 30046  # of a message that is over an hour old
_THREAD_CLOSED = (50083, 160005)


def digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=12).hexdigest()


def board_digest(card: Card) -> str:
    return digest(card.text + (card.picture.content.hex() if card.picture else ""))


def diagnose(error: BaseException) -> Trouble:
    if isinstance(error, discord.HTTPException) and error.code in _THREAD_CLOSED:
        return "archived"
    if isinstance(error, discord.Forbidden):
        return "forbidden"
    return "gone" if isinstance(error, discord.NotFound) else "failing"


async def reply_id(interaction: discord.Interaction) -> str | None:
    """The message that answered, unless it was lost, or is the private one that deferring opens."""
    try:
        message = await interaction.original_response()
    except SEND_ERRORS:
        return None
    return None if message.flags.ephemeral else str(message.id)


async def add_privately(interaction: discord.Interaction, card: Card) -> None:
    """Say something more to a person who has had their answer."""
    with suppress(*SEND_ERRORS):
        await interaction.followup.send(**compose(card, "").as_new, ephemeral=True)


async def show_board(client: discord.Client, feed: Feed, card: Card) -> Feed:
    """Edit the board if it would look different, or post it again if it was deleted or takes no more edits."""
    shown = feed._replace(digest=board_digest(card))
    if feed.message and feed.digest == shown.digest:
        return feed
    return await with_or_without_files(partial(_put_board, client, shown), card)


async def _put_board(client: discord.Client, feed: Feed, card: Card) -> Feed:
    channel, worn_out = client.get_partial_messageable(int(feed.channel)), False
    if feed.message:
        try:
            await channel.get_partial_message(int(feed.message)).edit(**compose(card, feed.key.table_id).as_edit)
        except discord.HTTPException as error:
            if error.code not in (_UNKNOWN_MESSAGE, _EDITED_TOO_OFTEN):
                raise
            worn_out = error.code == _EDITED_TOO_OFTEN
        else:
            return feed
    posted = await channel.send(**compose(card, feed.key.table_id).as_new, nonce=_nonce(feed))
    if worn_out:
        await take_down(client, feed)
    return feed._replace(message=str(posted.id))


async def take_down(client: discord.Client, feed: Feed) -> None:
    """Delete a board that is no longer kept current. One that can't be reached is left."""
    if feed.message:
        with suppress(*SEND_ERRORS):
            await client.get_partial_messageable(int(feed.channel)).get_partial_message(int(feed.message)).delete()


async def mirror(client: discord.Client, feed: Feed, entries: Sequence[tuple[Cursor, Entry]]) -> Feed:
    """Post as many of the entries as one message holds."""
    source = getattr(client.get_channel(int(feed.key.table_id)), "name", None)
    lines = [small(f"Log of #{source}" if source else "Log")]
    room, cursor = MESSAGE_LIMIT - size(lines), feed.cursor
    for reached, entry in entries:
        # Not an attachment, which the channel may not allow.
        told = clipped(f"{code(str(entry['seq']))} {entry['text']}".split("\n"), room, "… /log export has the rest.")
        if size(lines) + size(told) > MESSAGE_LIMIT:
            break
        lines += told
        cursor = reached
    channel, card = client.get_partial_messageable(int(feed.channel)), Card(lines)
    await channel.send(**compose(card, feed.key.table_id).as_new, nonce=_nonce(feed))
    return feed._replace(cursor=cursor, digest=None)


def _nonce(feed: Feed) -> str:
    """Discord drops a post that repeats a recent nonce, so one whose answer was lost isn't made twice."""
    return digest(f"{feed.key} {feed.channel} {feed.cursor} {feed.message} {feed.digest}")
