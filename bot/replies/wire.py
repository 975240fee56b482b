"""Posting a message in answer to an interaction.

This goes in one layer below discord.py's public API, and keeps its retries and its patience with rate limits. The
layer above wants a View built to send buttons, and has Discord send the whole message back to be parsed again.
"""

import io
import json
from collections.abc import Sequence

import discord
from discord import InteractionResponseType
from discord.http import Route
from discord.webhook.async_ import async_context

from bot.replies.card import CardFile
from bot.replies.controls import Json
from bot.replies.message import Message

_PRIVATE = {"flags": discord.MessageFlags(ephemeral=True).value}
_BYTES = "application/octet-stream"
_CALLBACK = "/interactions/{webhook_id}/{webhook_token}/callback"
_FOLLOW_UP = "/webhooks/{webhook_id}/{webhook_token}"


async def reply(interaction: discord.Interaction, message: Message, *, private: bool) -> None:
    await _call_back(interaction, InteractionResponseType.channel_message, _seen_by(message, private))


async def edit(interaction: discord.Interaction, message: Message) -> None:
    """Put the message in place of the one that was pressed."""
    await _call_back(interaction, InteractionResponseType.message_update, message)


async def follow_up(interaction: discord.Interaction, message: Message, *, private: bool) -> None:
    route = Route("POST", _FOLLOW_UP, webhook_id=interaction.application_id, webhook_token=interaction.token)
    await _post(interaction, route, *_seen_by(message, private))


def _seen_by(message: Message, private: bool) -> Message:
    return Message(message.fields | _PRIVATE, message.files) if private else message


async def _call_back(interaction: discord.Interaction, kind: InteractionResponseType, message: Message) -> None:
    route = Route("POST", _CALLBACK, webhook_id=interaction.id, webhook_token=interaction.token)
    await _post(interaction, route, {"type": kind.value, "data": message.fields}, message.files)


async def _post(interaction: discord.Interaction, route: Route, body: Json, files: Sequence[CardFile]) -> None:
    adapter, session = async_context.get(), interaction._session
    if not files:
        await adapter.request(route, session, payload=body)
        return
    uploads = [discord.File(io.BytesIO(file.content), file.name) for file in files]
    form: list[Json] = [{"name": "payload_json", "value": json.dumps(body)}]
    form += [
        {"name": f"files[{place}]", "value": upload.fp, "filename": upload.filename, "content_type": _BYTES}
        for place, upload in enumerate(uploads)
    ]
    await adapter.request(route, session, multipart=form, files=uploads)
