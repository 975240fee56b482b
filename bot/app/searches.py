"""The line for the elite's worker. A table waits in it unlocked, so its people can go on with other things."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.app.workers import ELITE
from rules.core.refusals import Restarting


class Searches:
    """Tables are served in the order in which they came, and each holds one place however often it is tapped."""

    def __init__(self) -> None:
        self._processes = asyncio.Semaphore(ELITE.processes)
        self._tables: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._hints = asyncio.Lock()
        self._closed = False

    @asynccontextmanager
    async def for_turn(self, table_id: str) -> AsyncIterator[None]:
        async with self._tables.setdefault(table_id, asyncio.Lock()), self._process():
            yield

    @asynccontextmanager
    async def for_hint(self) -> AsyncIterator[None]:
        """Hints join the back of the line one at a time, so no turn has more than one in front of it."""
        async with self._hints, self._process():
            yield

    def close(self) -> None:
        """Turn away all who are still in line. The timekeeper finds their turns when the bot is back."""
        self._closed = True

    @asynccontextmanager
    async def _process(self) -> AsyncIterator[None]:
        async with self._processes:
            if self._closed:
                raise Restarting
            yield
