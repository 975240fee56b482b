"""The outbox: a card that others depend on is stored in the commit of its change, and struck off once it is sent.

Whatever is left over, after a crash or a refusal, is posted in the channel or follows a later reply.
"""

import json
import logging
import secrets
import sqlite3
from collections.abc import AsyncIterator, Iterable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NamedTuple

from bot.app.caller import Caller
from bot.app.cards.versions import Version, news
from bot.replies.card import Accent, Card, CardButton, Control, Menu, ReplayOf
from bot.store import outbox
from bot.store.database import Database, Statement
from bot.store.outbox import Envelope, Post
from rules.core.people import Actor, UserId
from rules.engine.request import Request, Stale

logger = logging.getLogger(__name__)

_WORDS = ("headline", "lines", "working", "pings", "calls", "role")


class Owed(NamedTuple):
    """A card that was left over, and the channel that it was meant for."""

    channel: str
    card: Card


def stored(card: Card, caller: Caller, reader: UserId | None = None) -> tuple[Card, Statement]:
    """The card marked as a post, and the statement that saves it for the channel, or for one reader."""
    channel = next(iter(caller.channels), caller.table_id)
    post = Post(secrets.token_hex(12), caller.table_id, channel, caller.id, reader, packed(card))
    calls = reader is None and (bool(card.pings) or card.accent is Accent.WAITING)
    return card.but(posts=(post.id,)), outbox.save(post, caller.time, calls=calls)


def news_for_others(told: list[Version], actor: Actor, caller: Caller) -> list[Statement]:
    """A bot can say something in private only in answer, so each reader's news waits for their next command."""
    return [stored(card, caller, reader)[1] for reader, card in news(told, actor, caller.actor.id)]


class Outbox:
    """Hands each leftover post to one sender at a time."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._held: set[str] = set()  # the ids of calls that are still replying, and of posts that are being sent
        # Every stored post, and any that has been dropped unsent, so that a reply with none to add reads nothing.
        self._unsent: dict[str, dict[str, Envelope]] = {}  # by table, then id
        self._table_of: dict[str, str] = {}

    async def load(self) -> None:
        self.note(await outbox.envelopes(self._database))

    def note(self, posts: Iterable[Envelope]) -> None:
        """Learn of posts that have been stored."""
        for post in posts:
            self._unsent.setdefault(post.table_id, {})[post.id] = post
            self._table_of[post.id] = post.table_id

    @contextmanager
    def holding(self, *ids: str) -> Iterator[None]:
        """Keep other senders from these posts, or from all the posts of this call."""
        self._held.update(ids)
        try:
            yield
        finally:
            self._held.difference_update(ids)

    @asynccontextmanager
    async def left_over(self, table_id: str, reader: UserId | None = None) -> AsyncIterator[list[Owed]]:
        """Hold the table's public posts and the reader's own, but for those that somebody is sending."""
        owed = (post for post in self._unsent.get(table_id, {}).values() if post.reader in (None, reader))
        free = {post.id for post in owed if self._held.isdisjoint((post.id, post.call))}
        with self.holding(*free):
            found = await outbox.waiting(self._database, table_id, reader) if free else []
            self._forget(free - {post.id for post in found})
            yield [Owed(post.channel, _owed(post)) for post in found if post.id in free]

    async def strike_off(self, card: Card, *also: Statement) -> None:
        """Note that the card has been sent. If that can't be stored, it is sent twice and not lost."""
        try:
            if card.posts or also:
                await self._database.write([*map(outbox.drop, card.posts), *also])
                self._forget(card.posts)
        except sqlite3.Error as error:
            logger.warning("A card that was sent stays in the outbox: %s", error)

    def _forget(self, ids: Iterable[str]) -> None:
        for post in ids:
            if table_id := self._table_of.pop(post, None):
                del self._unsent[table_id][post]
                if not self._unsent[table_id]:
                    del self._unsent[table_id]


def packed(card: Card) -> str:
    """Without any map, which would show a later position. A replay is drawn from the frames, and so can wait."""
    controls = [control._asdict() | {"request": control.request.pack()} for control in card.controls]
    replay = card.drawing if isinstance(card.drawing, ReplayOf) else None
    words = {name: getattr(card, name) for name in _WORDS}
    return json.dumps(words | {"accent": card.accent.name, "controls": controls, "replay": replay})


def _owed(post: Post) -> Card:
    return unpacked(post.card).but(private=post.reader is not None, posts=(post.id,))


def unpacked(card: str) -> Card:
    fields = json.loads(card)
    return Card(
        **{name: fields[name] for name in _WORDS},
        accent=Accent[fields["accent"]],
        controls=list(_controls(fields["controls"])),
        drawing=fields["replay"] and ReplayOf(*fields["replay"]),
    )


def _controls(packed: Iterable[dict[str, Any]]) -> Iterator[Control]:
    for fields in packed:
        try:
            fields["request"] = Request.unpack(fields["request"])
        except Stale:  # the card is still worth sending
            continue
        yield (Menu if "options" in fields else CardButton)(**fields)
