"""A card as a message, in Discord's own JSON."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.replies import controls, markup
from bot.replies.card import MESSAGE_LIMIT, Card, CardFile
from bot.replies.controls import Json

_OVERFLOW = "\n-# … the rest is in the attached file."


class Message(NamedTuple):
    fields: Json
    files: Sequence[CardFile] = ()


def compose(card: Card, table_id: str) -> Message:
    content, files = markup.markdown(card.text, card.ping), card.files
    if len(content) > MESSAGE_LIMIT:
        room = content[: MESSAGE_LIMIT - len(_OVERFLOW)]
        content = (room.rpartition("\n")[0] or room) + _OVERFLOW
        files = [*files, CardFile("reply.txt", markup.plain(card.text).encode())]
    mentions = {"parse": [], "users": [card.ping] if card.ping and card.ping.isdecimal() else []}
    # An edit keeps what it doesn't name, so empty text leaves a card's words while empty rows take its controls.
    fields: Json = {"components": controls.rows(table_id, card.controls), "allowed_mentions": mentions}
    if content:
        fields["content"] = content
    if files:
        fields["attachments"] = [{"id": str(place), "filename": file.name} for place, file in enumerate(files)]
    return Message(fields, files)
