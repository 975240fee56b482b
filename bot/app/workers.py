"""Work off the event loop. Pictures and long calculations have processes, as a thread would slow every table."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from rules.core.refusals import Refusal

logger = logging.getLogger(__name__)
T = TypeVar("T")
MAX_MEMORY = 1 << 30  # bytes of address space, for each worker


class WorkerFailed(Refusal):
    """Two workers in a row have died or hung on one job."""

    def __init__(self) -> None:
        super().__init__("That took more time or memory than I can give it, and nothing has changed.")


class Worker:
    """One process and its line of jobs. It starts with the first job, and is replaced if it dies or hangs."""

    def __init__(self, name: str, *, patience: float, room: int) -> None:
        self.name, self.patience, self.room = name, patience, room  # seconds for one job; jobs in line
        self._waiting = 0
        self._pool: ProcessPoolExecutor | None = None
        self._pid = 0
        # Jobs are handed over one at a time, so that a wait in line isn't taken for a hang, and one job's failure is
        # no other's. A thread does it, as a busy event loop would leave the process idle between jobs.
        self._line = ThreadPoolExecutor(1)

    @property
    def is_full(self) -> bool:
        """Whether a job that can be refused should be."""
        return self._waiting >= self.room

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job that has no side effects, a second time if need be. It and its result must pickle."""
        self._waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._line, self._twice, job)
        finally:
            self._waiting -= 1

    def _twice(self, job: Callable[[], T]) -> T:
        for _ in range(2):
            try:
                return (self._pool or self._start()).submit(job).result(self.patience)
            except (BrokenExecutor, TimeoutError, MemoryError) as error:
                logger.warning("The worker for %s is replaced, after %s", self.name, type(error).__name__)
                self._stop()
        raise WorkerFailed

    def _start(self) -> ProcessPoolExecutor:
        # A forked process would inherit the database's locks.
        pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_set_up)
        self._pid = pool.submit(os.getpid).result()
        self._pool = pool
        return pool

    def _stop(self) -> None:
        self._pool = None
        for process in multiprocessing.active_children():
            if process.pid == self._pid:
                process.kill()


# Two, so that no picture waits for a calculation of several seconds.
CALCULATIONS = Worker("calculations", patience=30, room=8)
PICTURES = Worker("pictures", patience=10, room=100)

# Under load, more threads would finish no sooner, and would starve the event loop until it couldn't even defer.
_THREADS = ThreadPoolExecutor(2)


async def in_thread(job: Callable[[], T]) -> T:
    """Run what every tap needs, such as its panel, off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, job)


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
