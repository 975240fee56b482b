"""Worker processes and threads, which keep long jobs off the event loop."""

import asyncio
import gc
import logging
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from rules.core.refusals import Refusal

logger = logging.getLogger(__name__)
T = TypeVar("T")
MAX_MEMORY = 1 << 30  # bytes of address space, for each process
START_PATIENCE = 60  # seconds
NICENESS = 5


class WorkerFailed(Refusal):
    """A job has run out of time or memory, or lost its process twice."""

    def __init__(self) -> None:
        super().__init__("That took more time or memory than I can give it, and nothing has changed.")


class Worker:
    """Processes for one kind of job. Each starts when it is first needed, and another only if the rest are busy."""

    def __init__(
        self,
        name: str,
        *,
        patience: float,  # seconds for one job
        room: int,  # jobs in line
        processes: int = 1,
        linger: float | None = None,  # idle seconds before a process stops; None for never
        prepare: Callable[[], object] = tuple,  # run once in each new process
        gives_way: bool = False,  # to the rest of the bot, when the processor is short
    ) -> None:
        self.name, self.patience, self.room, self.linger = name, patience, room, linger
        self.processes, self.prepare, self.gives_way = processes, prepare, gives_way
        self._processes = [_Process(self) for _ in range(processes)]

    @property
    def is_full(self) -> bool:
        """Whether a job that can be refused should be."""
        return sum(process.waiting for process in self._processes) >= self.room

    async def run(self, job: Callable[[], T]) -> T:
        """Run a job that has no side effects. It and its result must pickle."""
        return await min(self._processes, key=lambda process: process.waiting).run(job)


class _Process:
    """A child process and its line of jobs. Pebble times each job, and replaces the process if one kills it."""

    def __init__(self, worker: Worker) -> None:
        self.waiting = 0
        self._worker = worker
        self._pool: ProcessPool | None = None
        self._lock = threading.RLock()
        self._retirement: threading.Timer | None = None
        # Threads hand the jobs over, two at a time, so that a busy event loop doesn't leave the process idle.
        self._line = ThreadPoolExecutor(2)

    async def run(self, job: Callable[[], T]) -> T:
        if self._retirement:
            self._retirement.cancel()
        self.waiting += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._line, self._result, partial(_refusing, job))
        except _Refused as refused:
            raise refused.refusal() from None
        except (TimeoutError, MemoryError, ProcessExpired, _Lost) as error:
            logger.warning("A job for %s failed: %r", self._worker.name, error)
            raise WorkerFailed from None
        finally:
            self.waiting -= 1
            if not self.waiting and self._worker.linger is not None:
                self._retirement = threading.Timer(self._worker.linger, self._retire)
                self._retirement.daemon = True
                self._retirement.start()

    def _result(self, job: Callable[[], T]) -> T:
        with suppress(ProcessExpired, _Lost):  # the host may have killed it, through no fault of this job
            return self._attempt(job)
        return self._attempt(job)

    def _attempt(self, job: Callable[[], T]) -> T:
        patience = self._worker.patience
        with self._lock:
            if self._pool is None:  # spawned, as a forked process would inherit the database's locks
                spawn = multiprocessing.get_context("spawn")
                set_up = partial(_set_up, self._worker.prepare, gives_way=self._worker.gives_way)
                self._pool = ProcessPool(1, initializer=set_up, context=spawn)
            pool = self._pool
            try:
                running = pool.schedule(job, timeout=patience)
            except (RuntimeError, OSError, MemoryError) as error:  # it died while idle, or the host has no room
                self._discard(pool)
                raise _Lost from error
        # Pebble's clock starts when the process takes the job, which one that hangs as it starts never does.
        if not wait([running], START_PATIENCE + 2 * patience).done or isinstance(running.exception(), BrokenExecutor):
            self._discard(pool)
            raise _Lost
        return running.result()

    def _retire(self) -> None:
        with self._lock:
            if self._pool and not self.waiting:
                self._discard(self._pool)

    def _discard(self, pool: ProcessPool) -> None:
        with self._lock:
            if self._pool is pool:
                self._pool = None
                pool.stop()  # type: ignore[no-untyped-call]
                pool.join()


class _Lost(Exception):
    """The process is gone, or never started, and has no answer for the job."""


class _Refused(Exception):
    """A job's refusal, in parts. An exception whose constructor takes more than its message can't be unpickled."""

    def refusal(self) -> Refusal:
        kind, arguments, fields = self.args
        refusal: Refusal = kind.__new__(kind, *arguments)
        vars(refusal).update(fields)
        return refusal


def _refusing(job: Callable[[], T]) -> T:
    try:
        return job()
    except Refusal as refusal:
        raise _Refused(type(refusal), refusal.args, vars(refusal)) from None


def tune_collector() -> None:
    """Make garbage collections few and short, as every thread waits for one. Call it once the modules are loaded."""
    gc.freeze()
    # A burst's commands should end before the first pass finds them, but full passes must keep up with old garbage.
    gc.set_threshold(25_000, 1, 2)


def _set_up(prepare: Callable[[], object], *, gives_way: bool) -> None:
    """Cap this process's memory, and make it stop when the bot does, even if the bot is killed."""
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the host's own cap is lower
            resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    if gives_way and sys.platform != "win32":
        os.nice(NICENESS)
    threading.Thread(target=_exit_after_parent, daemon=True).start()
    prepare()
    tune_collector()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)  # sys.exit would end only this thread


# A file can name any game's classes. Odds and replays need none, which saves each of their processes 20 MiB.
_LOAD_GAMES = partial(import_module, "rules.catalog")

# Play has workers of its own, so that no tap waits for a job of several seconds.
CARDS = Worker("panels and pictures", patience=10, room=100)
COMPUTER = Worker("the computer's turns", patience=30, room=100, linger=3600)
# A turn takes up to 10 seconds of a core, and at this priority a busy machine may give it only a small share of one.
ELITE = Worker("the elite's searches", patience=120, room=2, processes=2, linger=600, gives_way=True)
BIG_TABLES = Worker("big tables", patience=30, room=20, processes=2, linger=600, gives_way=True)
CALCULATIONS = Worker("big odds", patience=30, room=8, linger=60, gives_way=True)
FILES = Worker("files", patience=20, room=8, processes=2, linger=60, prepare=_LOAD_GAMES, gives_way=True)
REPLAYS = Worker("replays", patience=60, room=8, processes=2, linger=60, gives_way=True)
COMPARISONS = Worker("comparisons of house rules", patience=300, room=1, linger=60, prepare=_LOAD_GAMES, gives_way=True)


def make_cards_with(load: Callable[[], object]) -> None:
    """Hand the workers that make cards the function that registers how everything reads, before any starts."""
    for worker in (CARDS, COMPUTER, ELITE, BIG_TABLES):
        worker.prepare = load


# Under load, more threads would finish no sooner, and would starve the event loop until it couldn't even defer.
_THREADS = ThreadPoolExecutor(2)


async def in_thread(job: Callable[[], T]) -> T:
    """Run a short job off the event loop."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, job)
