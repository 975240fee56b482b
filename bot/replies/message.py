"""A card as a Discord message: one Components V2 container, or a plain message if it pings somebody."""

import io
from collections.abc import Sequence
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.replies import controls, markup
from bot.replies.card import CALL_LIMIT, DETAILS, MESSAGE_LIMIT, Card, CardFile, Menu, Picture
from rules.core.people import UserId

MAX_COMPONENTS = 40  # nested ones included
MAX_ROWS = 5  # of controls, in a plain message
_OVERFLOW = "-# … the rest is in the attached file."


class Message(NamedTuple):
    """What discord.py needs to send a card, or to edit a message into one. Its files can be sent only once."""

    content: str | None
    view: ui.LayoutView | ui.View
    files: list[discord.File]
    allowed_mentions: discord.AllowedMentions
    silent: bool  # it notifies nobody, not even those who follow every message of the channel

    @property
    def as_new(self) -> dict[str, Any]:
        """The arguments of any of discord.py's ways to send."""
        return self._asdict()

    @property
    def as_edit(self) -> dict[str, Any]:
        """The arguments of any of its ways to edit. They replace everything, but can't make a message plain again."""
        return {
            "content": self.content,
            "view": self.view,
            "attachments": self.files,
            "allowed_mentions": self.allowed_mentions,
        }


def compose(card: Card, table_id: str) -> Message:
    """Lay the card out. `splitting.pieces` first makes sure that its controls fit."""
    users = list(map(discord.Object, pinged(card)))
    mentions = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
    content, view, files = (_plain if is_plain(card) else _laid_out)(card, table_id)
    view.stop()  # or discord.py would keep it in memory; the handler answers its controls by their ids
    uploads = [upload(file) for file in [card.picture, *files] if file]
    return Message(content, view, uploads, mentions, silent=bool(card.posts and not users))


def is_plain(card: Card) -> bool:
    """Whether it pings, and fits a plain message. A phone's notification of any other kind is blank."""
    return bool(pinged(card)) and len(_content(card)) <= CALL_LIMIT and len(controls.in_rows(card.controls)) <= MAX_ROWS


def overflows(card: Card) -> bool:
    return _overflow(_body(card), _working(card))


def pinged(card: Card) -> list[UserId]:
    """The computer and forgotten players have ids that aren't Discord's."""
    return [user for user in dict.fromkeys(card.pings) if user.isdecimal()]


def _plain(card: Card, table_id: str) -> tuple[str, ui.View, Sequence[CardFile]]:
    view = ui.View()
    for number, row in enumerate(controls.in_rows(card.controls)):
        for control in row:
            item = controls.component(table_id, control)
            item.row = number
            view.add_item(item)
    return _content(card), view, card.files


def _laid_out(card: Card, table_id: str) -> tuple[None, ui.LayoutView, Sequence[CardFile]]:
    """Text that doesn't fit is cut, and attached in full."""
    body, working, files = _body(card), _working(card), list(card.files)
    if _overflow(body, working):
        room = f"{body}\n{working}"[: MESSAGE_LIMIT - len(_OVERFLOW)]
        body, working = room.rpartition("\n")[0] or room, _OVERFLOW
        files.append(CardFile("reply.txt", markup.plain(card.text).encode()))

    below: list[ui.Item[Any]] = []
    if picture := card.picture:
        item = discord.MediaGalleryItem(f"attachment://{picture.name}", description=picture.alt_text[:1024])
        below.append(ui.MediaGallery(item))
    below += [ui.File(f"attachment://{file.name}") for file in files]
    rows: list[ui.ActionRow[Any]] = [
        ui.ActionRow(*(controls.component(table_id, control) for control in row))
        for row in controls.in_rows(card.controls)
    ]
    small_print: list[ui.Item[Any]] = [ui.TextDisplay(working)] if working else []
    if working and body and not below:
        small_print.insert(0, ui.Separator())
    # Menus stay under the picture that they refer to, so that a phone shows both at once.
    menus_first = picture and any(isinstance(control, Menu) for control in card.controls)
    below += [*rows, *small_print] if menus_first else [*small_print, *rows]
    used = 1 + len(below) + sum(len(row.children) for row in rows)
    container: ui.Container[Any] = ui.Container(
        *_sections(body, MAX_COMPONENTS - used), *below, accent_colour=card.accent.value
    )
    return None, ui.LayoutView().add_item(container), files


def upload(file: CardFile | Picture) -> discord.File:
    alt_text = file.alt_text[:1024] if isinstance(file, Picture) else None
    return discord.File(io.BytesIO(file.content), file.name, description=alt_text)


def without_controls(message: discord.Message) -> ui.LayoutView | ui.View:
    """The view that leaves a sent card as it is, less its accent and all its controls but Details."""
    view = (ui.LayoutView if message.flags.components_v2 else ui.View).from_message(message)
    for item in reversed(list(view.walk_children())):  # a row after the controls in it
        control = isinstance(item, ui.Select | ui.UserSelect) or (isinstance(item, ui.Button) and item.label != DETAILS)
        if control or (isinstance(item, ui.ActionRow) and not item.children):
            holder = item.parent if isinstance(item.parent, ui.ActionRow | ui.Container) else view
            holder.remove_item(item)
        elif isinstance(item, ui.Container):
            item.accent_colour = None  # it waits for nobody now
    view.stop()
    return view


def _overflow(body: str, working: str) -> bool:
    return len(body) + len(working) > MESSAGE_LIMIT


def _body(card: Card) -> str:
    lines = _markdown(card, *card.lines)
    return f"### {_markdown(card, card.headline)}\n{lines}".rstrip() if card.headline else lines


def _working(card: Card) -> str:
    return _markdown(card, *map(markup.small, card.working))


def _content(card: Card) -> str:
    return f"{_body(card)}\n{_working(card)}".strip()


def _markdown(card: Card, *lines: str) -> str:
    return markup.markdown("\n".join(lines), pinged(card))


def _sections(body: str, room: int) -> list[ui.Item[Any]]:
    """The text with a divider for each empty line, as far as `room` components go."""
    items: list[ui.Item[Any]] = []
    for section in filter(str.strip, body.split("\n\n", (room - 1) // 2)):
        items += [ui.Separator(), ui.TextDisplay(section)]
    return items[1:]
