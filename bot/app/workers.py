"""Long calculations in a worker process. In a thread they would hold the interpreter's lock against every table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")
MAX_JOBS = 8

_places = asyncio.Semaphore(MAX_JOBS)


def is_full() -> bool:
    return _places.locked()


async def run(job: Callable[[], T]) -> T:
    """Run a job that has no side effects, a second time if its worker dies. The job and its result must pickle."""
    async with _places:
        pool = _pool()
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenExecutor:
            if _pool() is pool:  # unless another job has replaced it already
                _pool.cache_clear()
            return await asyncio.wrap_future(_pool().submit(job))


@cache
def _pool() -> ProcessPoolExecutor:
    # One worker leaves the other cores to the bot. A forked one would inherit the database's locks.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_follow_parent)


def _follow_parent() -> None:
    """Make this worker stop when the bot does, even if the bot is killed, and not before."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)  # sys.exit would end only this thread
