"""The SQLite file: one process, durable writes that share commits, and reads that never wait for them."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar, cast

import aiosqlite

MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_PATIENCE = 10  # seconds
PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "wal_autocheckpoint=250",  # a short journal is soon reused, and a sync is slower while the file grows
    "foreign_keys=ON",
    "secure_delete=ON",
)

T = TypeVar("T")


class Statement(NamedTuple):
    sql: str
    values: Sequence[object] = ()


class Unusable(Exception):
    """The file can't serve as this process's database. The message says why, for the host."""


class _Connection(aiosqlite.Connection):
    def __init__(self, path: Path) -> None:
        super().__init__(partial(sqlite3.connect, path, isolation_level=None, timeout=LOCK_PATIENCE), 64)

    async def run(self, job: Callable[..., T], *arguments: object) -> T:
        """Do a whole job on the connection's thread: each hop there is dear, and nothing can come in between."""
        return cast(T, await self._execute(job, self._conn, *arguments))  # type: ignore[no-untyped-call]


class Database:
    def __init__(self, writer: _Connection, reader: _Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[Any] | None = None  # whichever task sees to the present commit

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        async with AsyncExitStack() as stack:
            writer, reader = _Connection(path), _Connection(path)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(_sole_use(path))
                if not path.exists():
                    path.touch(mode=0o600)  # it holds live seeds and hidden rolls
                await stack.enter_async_context(writer)
                await writer.run(_migrate, path)
                await stack.enter_async_context(reader)
                for connection in (writer, reader):  # the system caches the file already
                    await connection.executescript("PRAGMA cache_size=128")
            except (OSError, sqlite3.Error) as error:
                raise Unusable(f"I can't use {path} as a database: {error}. Check ADJUTANT_DB.") from None
            database = cls(writer, reader)
            stack.push_async_callback(database._drain)
            yield database

    async def read(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, statements: Sequence[Statement]) -> None:
        """Return once all the statements are on disk, or raise with none of them applied."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._flushing is None:
            self._flushing = asyncio.current_task()
            await self._flush()  # of this write alone, so no other is upset if its task is cancelled
        await done

    async def rebuild(self) -> None:
        await self._writer.executescript("VACUUM")

    async def empty_journal(self) -> None:
        """Drop the older copies of pages that the write-ahead log holds, unless another program is reading them."""
        await self._writer.run(_empty_journal)

    async def _flush(self) -> None:
        """Whatever arrives during one commit shares the next, as the sync is most of the cost."""
        batch, self._waiting = self._waiting, []
        try:
            errors = await self._writer.run(_commit, [statements for statements, _ in batch])
        except Exception as closed:
            errors = [closed] * len(batch)
        finally:
            self._flushing = asyncio.create_task(self._flush()) if self._waiting else None
        for (_, done), error in zip(batch, errors, strict=True):
            if done.cancelled():
                continue
            if error:
                done.set_exception(error)
            else:
                done.set_result(None)

    async def _drain(self) -> None:
        while self._flushing:
            with suppress(sqlite3.Error):
                await self.write([])  # which queues behind all the others


@contextmanager
def _sole_use(path: Path) -> Iterator[None]:
    """Lock an empty database beside the real one, which backups must still read. The system frees it if we die."""
    with closing(sqlite3.connect(f"{path.resolve()}.lock", timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Unusable(f"Another Adjutant is using {path}. Stop it, or set ADJUTANT_DB.") from None
            raise
        yield


def _commit(connection: sqlite3.Connection, writes: list[Sequence[Statement]]) -> Sequence[Exception | None]:
    """Store the writes in one transaction, and say what went wrong with each."""
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for sql, values in chain.from_iterable(writes):
                connection.execute(sql, values)
    except Exception as error:
        if len(writes) == 1 or isinstance(error, sqlite3.OperationalError):
            return [error] * len(writes)
        return [_commit(connection, [write])[0] for write in writes]  # one is at fault, not the file
    return [None] * len(writes)


def _empty_journal(connection: sqlite3.Connection) -> None:
    # Every table's writes wait meanwhile, so only our own short reads are waited for.
    connection.executescript(
        f"PRAGMA busy_timeout=500; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout={LOCK_PATIENCE * 1000}"
    )


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    [(version,)] = connection.execute("PRAGMA user_version")
    if version > len(scripts):
        raise Unusable(f"{path} was written by a newer Adjutant, so I left it alone. Upgrade, or restore a backup.")
    if not version and connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        raise Unusable(f"{path} is another program's database, so I left it alone. Check ADJUTANT_DB.")
    for pragma in PRAGMAS:
        connection.executescript(f"PRAGMA {pragma}")
    for number, script in enumerate(scripts[version:], start=version + 1):
        sql = script.read_text(encoding="utf-8")
        connection.executescript(f"BEGIN IMMEDIATE; {sql}; PRAGMA user_version={number}; COMMIT")
    connection.execute(f"PRAGMA user_version={len(scripts)}")  # a write, so that a read-only file is refused now
