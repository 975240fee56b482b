"""The SQLite file: one process, durable writes that share commits, and reads that never wait for them."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple, Self

import aiosqlite
from filelock import FileLock, Timeout

MIGRATIONS = Path(__file__).with_name("migrations")
LOCK_PATIENCE = 10  # seconds


class Statement(NamedTuple):
    sql: str
    values: Sequence[object] = ()


class Unusable(Exception):
    """The file can't serve as this process's database. The message says why, for the host."""


class Database:
    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._waiting: list[tuple[Sequence[Statement], asyncio.Future[None]]] = []
        self._flushing: asyncio.Task[None] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        async with AsyncExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                stack.enter_context(FileLock(f"{path.resolve()}.lock", timeout=0))
                writer = await stack.enter_async_context(_connect(path))
                await _migrate(writer, path)
                reader = await stack.enter_async_context(_connect(path))
            except Timeout:
                raise Unusable(f"Another Adjutant is using {path}. Stop it, or set ADJUTANT_DB.") from None
            except (OSError, aiosqlite.Error) as error:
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
            self._flushing = asyncio.create_task(self._flush())
        await asyncio.shield(done)

    async def _flush(self) -> None:
        """Whatever arrives during one commit shares the next, as the sync is most of the cost."""
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                try:
                    await self._commit([statements for statements, _ in batch])
                except Exception as error:
                    for _, done in batch:
                        done.set_exception(error)
                else:
                    for _, done in batch:
                        done.set_result(None)
        finally:
            self._flushing = None

    async def _commit(self, writes: list[Sequence[Statement]]) -> None:
        try:
            await self._writer.execute("BEGIN IMMEDIATE")
            # Each hop to the connection's thread is dear, so like statements go together, in their writers' order.
            for rank in zip_longest(*writes):
                rows = defaultdict(list)
                for statement in filter(None, rank):
                    rows[statement.sql].append(statement.values)
                for sql, values in rows.items():
                    await self._writer.executemany(sql, values)
            await self._writer.commit()
        except BaseException:
            await self._writer.rollback()
            raise

    async def _drain(self) -> None:
        if self._flushing:
            await self._flushing


def _connect(path: Path) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE)


async def _migrate(connection: aiosqlite.Connection, path: Path) -> None:
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise Unusable(f"{path} was written by a newer Adjutant, so I left it alone. Upgrade, or restore a backup.")
    await connection.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON")
    for number, script in enumerate(scripts[version:], start=version + 1):
        sql = script.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN IMMEDIATE; {sql}; PRAGMA user_version={number}; COMMIT")
