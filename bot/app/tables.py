"""Loads, locks and commits tables: one call at a time at each, on disk before anybody hears of it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from copy import copy
from datetime import timedelta
from weakref import WeakValueDictionary

from bot.app.alarm import Alarm
from bot.app.caller import Caller
from bot.app.cards.outbox import Outbox
from bot.app.places import Places
from bot.app.post.upkeep import update_battle_rows
from bot.app.searches import Searches
from bot.app.seeds import DiceSource
from bot.app.transaction import Transaction
from bot.store import links, offers, outbox, tables
from bot.store.cache import table_cache
from bot.store.database import Database
from bot.store.tables import Stored
from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.engine.consent import Consent
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.engine.viewing import view_of

DOUBLE_CLICK = timedelta(seconds=2)


class TableService:
    """Loads, locks and commits tables."""

    places: Places  # the client sets it

    def __init__(self, database: Database, dice_source: DiceSource | None = None) -> None:
        self.database = database
        self.dice_source = dice_source or DiceSource()
        self.outbox = Outbox(database)
        self.searches = Searches()
        self.alarm = Alarm()
        self.league_alarm = Alarm()  # it rings for a league's id, and wakes the secretary
        self.watchers: list[Callable[[str], None]] = []  # told a table's id after each commit; must not block
        self.links: dict[str, str] = {}  # the table of each channel that shares another's
        self._cache = table_cache()
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def load_links(self) -> None:
        self.links = await links.load(self.database)

    async def stored(self, table_id: str) -> Stored:
        """The table as last committed. This waits for no write, unless the table must be loaded."""
        if found := self._cache.get(table_id):
            return found
        async with self._lock(table_id):
            return await self._load(table_id)

    async def table(self, table_id: str) -> Table:
        return (await self.stored(table_id)).table

    async def view(self, table_id: str, viewer: UserId | None = None) -> TableView:
        """The table as that person knows it, or with nobody as the whole channel does."""
        return view_of(await self.table(table_id), viewer)

    @asynccontextmanager
    async def transaction(self, caller: Caller) -> AsyncIterator[Transaction]:
        """Hold the table. What the transaction gathers is committed on leaving, unless an exception leaves."""
        async with self._lock(caller.table_id):
            before = _unmemoised(await self._load(caller.table_id))
            transaction = Transaction(self.dice_source, caller, before)
            presses = _unless_double_click(transaction.stored.presses, caller)
            if caller.offer:
                await offers.load(self.database, caller.offer)  # somebody may have used it while we waited
                transaction.statements.append(offers.drop(caller.offer))
            if caller.consent:
                transaction.save(transaction.table.settled(waiting_consent(transaction.table, caller.consent)))
            yield transaction
            if not transaction.statements:
                if caller.press:  # it may have done something elsewhere, such as open a thread
                    self._cache[caller.table_id] = _unmemoised(before)._replace(presses=presses)
                return
            await update_battle_rows(self.database, before, transaction)
            try:
                await self.database.write(transaction.statements)
            except BaseException:
                self._cache.pop(caller.table_id, None)  # only the file knows what happened
                raise
            finally:
                self.outbox.note(outbox.saved_by(transaction.statements))
            self._cache[caller.table_id] = _unmemoised(transaction.stored)._replace(presses=presses)
        if (battle := before.table.battle) and battle.fixture and not transaction.table.battle:
            self.league_alarm.ring_for(str(battle.fixture.league))
        self._announce(caller.table_id)

    @asynccontextmanager
    async def exclusive(self, table_id: str) -> AsyncIterator[None]:
        """Hold a table while its rows are rewritten or deleted outside a transaction."""
        async with self._lock(table_id):
            self._cache.pop(table_id, None)
            yield
            await self.load_links()  # they go with a table that is deleted
        self._announce(table_id)

    def _announce(self, table_id: str) -> None:
        for watcher in self.watchers:
            watcher(table_id)

    def _lock(self, table_id: str) -> asyncio.Lock:
        return self._locks.setdefault(table_id, asyncio.Lock())

    async def _load(self, table_id: str) -> Stored:
        if table_id not in self._cache:
            self._cache[table_id] = await tables.load(self.database, table_id)
        return self._cache[table_id]


def waiting_consent(table: Table, consent_id: str) -> Consent:
    if consent := table.waiting(Consent).get(consent_id):
        return consent
    raise offers.Lapsed


def _unmemoised(stored: Stored) -> Stored:
    """With a copy of its table, so that the views, routes and JSON of a call on a map aren't kept while it rests."""
    return stored._replace(table=copy(stored.table)) if stored.table.map else stored


def _unless_double_click(presses: tuple[Caller, ...], caller: Caller) -> tuple[Caller, ...]:
    """The latest presses, with this call if it is one. A double click arrives with two ids."""
    recent = tuple(press for press in presses if caller.time - press.time < DOUBLE_CLICK and press.id != caller.id)
    if any(press.press == caller.press for press in recent):
        raise Refusal("That looked like a double click, so I did it once. Press again in a moment to repeat it.")
    return (*recent, caller) if caller.press else recent
