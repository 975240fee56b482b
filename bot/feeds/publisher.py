"""Keeps every table's board and log mirror current, and tracks those that can't be updated."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from typing import get_args

import discord

from bot.app.pictures.drawings import drawn
from bot.app.tables import TableService
from bot.feeds import posts
from bot.feeds.debouncer import PAUSE, Debouncer
from bot.feeds.records import Cursor, Feed, Key, Kind
from bot.interactions.refusals import SEND_ERRORS
from bot.replies.card import Card
from bot.store import feeds
from bot.store.tables import Stored, UnreadableTable
from rules.engine.view import TableView
from rules.engine.viewing import view_of

logger = logging.getLogger(__name__)

KINDS: tuple[Kind, ...] = get_args(Kind)
RETRIES = 4  # of a failure that may pass, each after twice the pause
REST = 30  # seconds between tries at a stuck feed, as Discord bans a bot that is refused too often


def end_of_log(stored: Stored) -> Cursor:
    return Cursor(stored.table.sessions_played, stored.seq)


def keys(table_id: str) -> list[Key]:
    return [Key(table_id, kind) for kind in KINDS]


class Publisher:
    """Updates a table's board and mirror after each commit. Its progress is in the database, and outlives a restart."""

    def __init__(self, client: discord.Client, service: TableService, board: Callable[[TableView], Card]) -> None:
        self.unreported: set[Key] = set()  # stuck, and the GM has yet to hear
        self._client, self._service, self._database, self._board = client, service, service.database, board
        self._followed: set[Key] = set()  # so that a table with no feed costs no read
        self._failures: dict[Key, int] = {}
        self._replacing = asyncio.Lock()
        self._debouncer = Debouncer(self._refresh)

    @classmethod
    def of(cls, service: TableService) -> "Publisher":
        return next(watcher for watcher in service.watchers if isinstance(watcher, cls))

    async def open(self) -> None:
        self._service.watchers.append(self)
        for key, behind, unreported in await feeds.statuses(self._database):
            self._followed.add(key)
            if behind:
                self._debouncer.ask(key)
            if unreported:
                self.unreported.add(key)

    async def close(self) -> None:
        self._service.watchers.remove(self)
        await self._debouncer.close()

    def __call__(self, table_id: str) -> None:
        for key in self._followed.intersection(keys(table_id)):
            self._debouncer.ask(key)

    def follow(self, key: Key) -> None:
        """Take up a feed that has just been stored."""
        self._followed.add(key)
        self._debouncer.ask(key)
        self._debouncer.pace(key, PAUSE)

    async def replace_board(self, table_id: str, board: Feed | None) -> Feed | None:
        """Keep this board current, or none, and take down and return the table's old one."""
        key = Key(table_id, "board")
        async with self._replacing:
            old = await feeds.load(self._database, key)
            await self._database.write([feeds.point(board) if board else feeds.drop(key)])
        self.follow(key)
        if old:
            await posts.take_down(self._client, old)
        return old

    def has_unreported(self, table_id: str) -> bool:
        return not self.unreported.isdisjoint(keys(table_id))

    async def take_unreported(self, table_id: str) -> list[Feed]:
        """The table's stuck feeds that nobody has been told of. Each is given once."""
        unreported = sorted(self.unreported.intersection(keys(table_id)))
        self.unreported.difference_update(unreported)
        stuck = [feed for key in unreported if (feed := await feeds.load(self._database, key)) and feed.trouble]
        if stuck:
            await self._database.write([feeds.mark_told(feed.key) for feed in stuck])
        return stuck

    async def _refresh(self, key: Key) -> None:
        try:
            while await self._step(key):
                pass
        except (*SEND_ERRORS, sqlite3.OperationalError, UnreadableTable) as error:
            logger.warning("The %s of table %s is behind: %s", key.kind, key.table_id, error)
            await self._failed(key, error)
        else:
            self._failures.pop(key, None)
            self._debouncer.pace(key, PAUSE)

    async def _step(self, key: Key) -> bool:
        """Send at most one message, and say whether there may be more to send."""
        old = await feeds.load(self._database, key)
        if old is None:  # stopped, or its table was purged
            self._followed.discard(key)
            self.unreported.discard(key)
            return False
        self._followed.add(key)
        stored = await self._service.stored(key.table_id)
        is_mirror = key.kind == "mirror"
        entries = await feeds.public_entries(self._database, old, int(old.digest or posts.BATCH)) if is_mirror else []
        if entries:
            # A post whose answer is lost must be tried again with just the same entries, for Discord to drop it.
            if old.digest is None:
                old = old._replace(digest=str(len(entries)))
                await self._database.write([feeds.update(old, old)])
            new = await posts.mirror(self._client, old, entries)
        elif key.kind == "board":
            board = await asyncio.to_thread(self._board, view_of(stored.table))
            new = await posts.show_board(self._client, old, await drawn(self._database, key.table_id, board))
        else:
            new = old
        if new != old:  # Discord has taken something
            new = new._replace(trouble=None, told=False)
        if not entries:
            new = new._replace(cursor=max(new.cursor, end_of_log(stored)))
        if new != old:
            await self._database.write([feeds.update(old, new)])
        return bool(entries)

    async def _failed(self, key: Key, error: BaseException) -> None:
        trouble, failures = posts.diagnose(error), self._failures.pop(key, 0) + 1
        if trouble == "failing" and failures <= RETRIES:
            self._failures[key] = failures
            self._debouncer.pace(key, PAUSE * 2**failures)
            self._debouncer.ask(key)
            return
        self._debouncer.pace(key, REST)  # and only if the table changes again
        feed = await feeds.load(self._database, key)
        if feed and not feed.trouble:
            await self._database.write([feeds.update(feed, feed._replace(trouble=trouble))])
            self.unreported.add(key)
