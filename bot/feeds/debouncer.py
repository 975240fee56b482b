"""Debouncing: many requests for a job, close together, lead to one run of it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import Any, Generic, TypeVar

from discord.ext import tasks
from discord.utils import utcnow

logger = logging.getLogger(__name__)
K = TypeVar("K", bound=Hashable)

PAUSE = 2  # seconds; Discord allows a channel about five messages in five


class Debouncer(Generic[K]):
    """Debounces a job per key. Each busy key has its own loop, so a slow one holds up no other."""

    def __init__(self, job: Callable[[K], Awaitable[None]]) -> None:
        self._job = job
        self._due: set[K] = set()
        self._loops: dict[K, tasks.Loop[Any]] = {}
        self._pauses: dict[K, float] = {}

    def ask(self, key: K) -> None:
        self._due.add(key)
        if key not in self._loops:
            self._loops[key] = tasks.loop(seconds=PAUSE)(self._turn)
            self._loops[key].start(key)

    def pace(self, key: K, seconds: float) -> None:
        """How long to wait after each run of a key that is busy."""
        self._pauses[key] = seconds
        self._loops[key].change_interval(seconds=seconds)

    async def close(self) -> None:
        running = [task for loop in self._loops.values() if (task := loop.get_task())]
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    async def _turn(self, key: K) -> None:
        if self._loops[key].current_loop == 0:
            return  # the first pause lets the reply go first, and a burst gather
        if key not in self._due:
            self._loops.pop(key).stop()
            self._pauses.pop(key, None)
            return
        self._due.discard(key)
        began = utcnow()
        try:
            await self._job(key)
        except Exception:
            logger.exception("The debounced job for %s failed", key)

        # The loop counts from a run's start, so a slow failure would be tried again at once.
        self._loops[key].change_interval(seconds=(utcnow() - began).total_seconds() + self._pauses.get(key, PAUSE))
