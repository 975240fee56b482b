"""Debouncing: many requests for a job, close together, lead to one run of it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

logger = logging.getLogger(__name__)
K = TypeVar("K", bound=Hashable)

PAUSE = 2  # seconds; Discord allows a channel about five messages in five


class Debouncer(Generic[K]):
    """Debounces a job per key. Each busy key has its own task, so a slow one holds up no other."""

    def __init__(self, job: Callable[[K], Awaitable[None]]) -> None:
        self._job = job
        self._due: set[K] = set()
        self._pauses: dict[K, float] = {}
        self._tasks: dict[K, asyncio.Task[None]] = {}

    def ask(self, key: K) -> None:
        self._due.add(key)
        if key not in self._tasks:
            self._pauses[key] = PAUSE
            self._tasks[key] = asyncio.create_task(self._run(key))

    def pace(self, key: K, seconds: float) -> None:
        """How long to wait after a busy key's run has ended."""
        self._pauses[key] = seconds

    async def close(self) -> None:
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def _run(self, key: K) -> None:
        while await self._wait(key):
            self._due.discard(key)
            try:
                await self._job(key)
            except Exception:
                logger.exception("The debounced job for %s failed", key)
        del self._tasks[key], self._pauses[key]

    async def _wait(self, key: K) -> bool:
        """Say whether the key is due then. Even its first run waits, so that a reply goes first and a burst gathers."""
        waited = 0
        while waited < self._pauses[key]:  # in steps, as the pause may be shortened meanwhile
            await asyncio.sleep(PAUSE)
            waited += PAUSE
        return key in self._due
