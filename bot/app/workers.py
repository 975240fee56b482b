"""Work off the event loop. Panels, pictures and long calculations go to processes: a thread would slow every table."""

import asyncio
import gc
import importlib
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
START_PATIENCE = 60  # seconds
GC_THRESHOLD = 30_000  # by default, a burst of commands spends a fifth of its time in the collector
_STARTING = threading.Lock()  # so that each worker knows which new process is its own


class WorkerFailed(Refusal):
    """Two workers in a row have died, hung or failed to start, on one job."""

    def __init__(self) -> None:
        super().__init__("That took more time or memory than I can give it, and nothing has changed.")


class _Process:
    """A child process that runs jobs in the order given."""

    def __init__(self, prepare: Callable[[], object]) -> None:
        # A forked process would inherit the database's locks.
        self.pool = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_set_up)
        self.killed = False
        with _STARTING:
            others = set(multiprocessing.active_children())
            self.prepared = self.pool.submit(prepare)
            self._children = set(multiprocessing.active_children()) - others

    def kill(self) -> None:
        self.killed = True
        for child in self._children:
            child.kill()


class Worker:
    """One process and its line of jobs. It starts with the first job, and is replaced if it dies or hangs."""

    def __init__(self, name: str, *, patience: float, room: int, prepare: Callable[[], object] = tuple) -> None:
        self.name, self.patience, self.room = name, patience, room  # seconds for one job; jobs in line
        self._prepare = prepare  # a new process's first job, which may take longer
        self._waiting = 0
        self._process: _Process | None = None
        # Only two jobs are handed over at a time, so that a wait in line isn't taken for a hang. With one, or without
        # threads to do it, a busy event loop would leave the process idle between jobs.
        self._line = ThreadPoolExecutor(2)
        self._handing_over = threading.RLock()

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
        with suppress(WorkerFailed):
            return self._once(job)
        with self._handing_over:  # the fault may have been the other job's, so nothing joins a second try
            return self._once(job)

    def _started(self) -> _Process:
        if self._process is None or self._process.killed:
            try:
                self._process = _Process(self._prepare)
            except (OSError, MemoryError) as error:  # the host is out of memory or processes
                logger.warning("The worker for %s can't start: %r", self.name, error)
                raise WorkerFailed from None
        return self._process

    def _once(self, job: Callable[[], T]) -> T:
        try:
            with self._handing_over:
                process = self._started()
                process.prepared.result(START_PATIENCE)
                running = process.pool.submit(job)
            return running.result(self.patience)
        except (BrokenExecutor, TimeoutError, MemoryError) as error:
            logger.warning("The worker for %s is replaced, after %s", self.name, type(error).__name__)
            process.kill()
            raise WorkerFailed from None


def _load_cogs() -> None:
    """They say how everything reads. By name, as they import this package and not the other way round."""
    importlib.import_module("cogs").load()


# Two, so that no panel or picture waits for a calculation of several seconds.
CALCULATIONS = Worker("calculations", patience=30, room=8)
CARDS = Worker("panels and pictures", patience=10, room=100, prepare=_load_cogs)

# Under load, more threads would finish no sooner, and would starve the event loop until it couldn't even defer.
_THREADS = ThreadPoolExecutor(2)


async def in_thread(job: Callable[[], T]) -> T:
    """Run a short job off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, job)


def _set_up() -> None:
    """Cap this worker's memory, and make it stop when the bot does, even if the bot is killed, and not before."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own cap is lower
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    gc.set_threshold(GC_THRESHOLD)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the whole process group
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)  # sys.exit would end only this thread
