"""The one place that answers an interaction."""

import io
import logging
from collections.abc import Sequence
from typing import Any

import aiohttp
import discord

from bot.replies import controls, markup
from bot.replies.card import MESSAGE_LIMIT, Card, File

logger = logging.getLogger(__name__)
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_OVERFLOW = "\n-# … the rest is in the attached file."


async def defer(interaction: discord.Interaction) -> None:
    """Privately, as deferring fixes who sees the reply and the result may yet be a refusal or a secret."""
    try:
        await interaction.response.defer(ephemeral=True, thinking=True)
    except SEND_ERRORS as error:
        logger.warning("Couldn't defer interaction %s: %s", interaction.id, error)


async def send(interaction: discord.Interaction, table_id: str, cards: Sequence[Card]) -> None:
    """A failure is only logged: whatever was done stands, and /log show has it."""
    response = interaction.response
    try:
        if response.is_done():
            cards = [card for card in cards if card.lines]
            if not cards[0].private:  # the first follow-up fills the private reply that deferring opened
                cards.insert(0, Card(["Done. The result follows."], private=True))
        for card in cards:
            parts = message_parts(card, table_id)
            if response.is_done():
                await interaction.followup.send(**parts, ephemeral=card.private)
            elif card.edits and interaction.message:
                await response.edit_message(view=parts.pop("view", None), **parts)
            else:
                await response.send_message(**parts, ephemeral=card.private)
    except SEND_ERRORS as error:
        logger.warning("Couldn't answer interaction %s: %s", interaction.id, error)


def message_parts(card: Card, table_id: str) -> dict[str, Any]:
    """The arguments for any of discord.py's ways to send or edit a message."""
    parts: dict[str, Any] = {}
    files = list(card.files)
    content = markup.markdown(card.text, card.ping)
    if len(content) > MESSAGE_LIMIT:
        room = content[: MESSAGE_LIMIT - len(_OVERFLOW)]
        content = (room.rpartition("\n")[0] or room) + _OVERFLOW
        files.append(File("reply.txt", markup.plain(card.text).encode()))
    if content:
        parts["content"] = content
    if card.controls:
        parts["view"] = controls.view(table_id, card.controls)
    if files:
        parts["files"] = [discord.File(io.BytesIO(file.content), file.name) for file in files]
    pinged = [discord.Object(int(card.ping))] if card.ping and card.ping.isdecimal() else []
    parts["allowed_mentions"] = discord.AllowedMentions(
        everyone=False, roles=False, replied_user=False, users=pinged or False
    )
    return parts
