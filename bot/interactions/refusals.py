"""Discord's ways of refusing a message, and sending a card without the files that it won't take."""

from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeVar

import aiohttp
import discord

from bot.replies.card import Card
from bot.replies.message import overflows
from bot.replies.splitting import without_files

T = TypeVar("T")
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_UPLOADS_LIMITED = 400001  # in a whole server, for a time


async def with_or_without_files(send: Callable[[Card], Awaitable[T]], card: Card) -> T:
    """Send the card, and if its files may be why Discord refuses it, send it again without them."""
    try:
        return await send(card)
    except discord.HTTPException as error:
        what = "the picture" if card.picture else "the file" if card.files or overflows(card) else None
        if what is None or error.status not in (HTTPStatus.FORBIDDEN, HTTPStatus.REQUEST_ENTITY_TOO_LARGE):
            raise
        if error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
            note = f"Discord found {what} too big."
        elif error.code == _UPLOADS_LIMITED:
            note = f"Discord is taking no uploads in this server just now, so {what} is left out."
        else:
            note = f"Grant me Attach Files here, and {what} will be shown."
        return await send(without_files(card, note))
