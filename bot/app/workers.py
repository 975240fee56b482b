"""Long calculations in a worker process. In a thread they would hold the interpreter's lock against every table."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import suppress
from functools import cache, lru_cache
from typing import TypeVar

from rules.core.refusals import Refusal

logger = logging.getLogger(__name__)
T = TypeVar("T")
MAX_JOBS = 8
PATIENCE = 30  # seconds for one job; the longest that is allowed takes a few
MAX_MEMORY = 1 << 30  # bytes of address space

_places = asyncio.Semaphore(MAX_JOBS)


def is_full() -> bool:
    return _places.locked()


class WorkerFailed(Refusal):
    """Two workers in a row have died or hung on one job."""

    def __init__(self) -> None:
        super().__init__("That took more time or memory than I can give it, and nothing has changed.")


async def run(job: Callable[[], T]) -> T:
    """Run a job that has no side effects, a second time if its worker dies or hangs. It and its result must pickle."""
    async with _places, _turn(asyncio.get_running_loop()):
        for _ in range(2):
            try:
                return await asyncio.wait_for(asyncio.wrap_future(_pool().submit(job)), PATIENCE)
            except (BrokenExecutor, TimeoutError, MemoryError) as error:
                logger.warning("A worker is replaced, after %s", type(error).__name__)
                for worker in multiprocessing.active_children():
                    worker.kill()
                _pool.cache_clear()
    raise WorkerFailed


@lru_cache(maxsize=1)
def _turn(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    """One job at a time, so that its wait in line isn't taken for a hang, and its failure is no other's."""
    return asyncio.Lock()


@cache
def _pool() -> ProcessPoolExecutor:
    # One worker leaves the other cores to the bot. A forked one would inherit the database's locks.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_set_up)


def _set_up() -> None:
    """Cap this worker's memory, and make it stop when the bot does, even if the bot is killed, and not before."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own cap is lower
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)  # sys.exit would end only this thread
