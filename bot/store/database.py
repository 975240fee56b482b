"""The SQLite file: one process, durable writes that share commits, and reads that never wait for them."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from itertools import chain, groupby, zip_longest
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias

import aiosqlite
import filelock

from bot.store.damage import HOW_TO_RESTORE, damage_in

MIGRATIONS = Path(__file__).with_name("migrations")
LEAST_SQLITE = (3, 31)
LOCK_PATIENCE = 10  # seconds
PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "wal_autocheckpoint=250",  # a short journal is soon reused, and a sync is slower while the file grows
    "foreign_keys=ON",
    "secure_delete=ON",
)


class Statement(NamedTuple):
    """An INSERT, REPLACE, UPDATE or DELETE, and its parameters. sqlite3 begins a transaction before no other kind."""

    sql: str
    values: Sequence[object] = ()


Write: TypeAlias = Sequence[Statement]


class _Writer(sqlite3.Connection):
    """A connection that runs the `due` writes when told to commit, so that a transaction is one trip to its thread."""

    def __init__(self, due: list[Write], *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._due = due

    def commit(self) -> None:
        try:
            for sql, rows in _batched(self._due):
                self.executemany(sql, rows)
            super().commit()
        except BaseException:
            self.rollback()
            raise
        finally:
            self._due.clear()


class Unusable(Exception):
    """The file can't serve as this process's database. The message says why, for the host."""


class Database:
    """One connection for writing and one for reading. Writes that arrive during a commit share the next one."""

    def __init__(self, writer: aiosqlite.Connection, due: list[Write], reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._due = due  # shared with the `_Writer`
        self._reader = reader
        self._waiting: list[tuple[Write, asyncio.Future[None]]] = []
        self._committer: asyncio.Task[None] | None = None

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        """Create or migrate the file, and keep other Adjutants out of it until it is closed."""
        if sqlite3.sqlite_version_info < LEAST_SQLITE:
            least = ".".join(map(str, LEAST_SQLITE))
            raise Unusable(f"This Python has SQLite {sqlite3.sqlite_version}, and I need {least} or later.")
        due: list[Write] = []
        async with AsyncExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                # Beside the database, which backups must still read. The system frees it if we die.
                stack.enter_context(filelock.FileLock(f"{path.resolve()}.lock", blocking=False))
                if not path.exists():
                    path.touch(mode=0o600)  # it holds live seeds and hidden rolls
                elif fault := await asyncio.to_thread(damage_in, path):
                    raise Unusable(
                        f"{path} is damaged ({fault}), or isn't what ADJUTANT_DB should name. {HOW_TO_RESTORE}"
                    )
                writer = await stack.enter_async_context(_connect(path, factory=partial(_Writer, due)))
                await _migrate(writer, path)
                reader = await stack.enter_async_context(_connect(path))
            except filelock.Timeout:
                raise Unusable(f"Another Adjutant is using {path}. Stop it, or set ADJUTANT_DB.") from None
            except (OSError, sqlite3.Error) as error:
                raise Unusable(f"I can't use {path} as a database: {error}. Check ADJUTANT_DB.") from None
            database = cls(writer, due, reader)
            stack.push_async_callback(database._drain)
            yield database

    async def read(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, statements: Write) -> None:
        """Return once all the statements are on disk, or raise with none of them applied."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((statements, done))
        if self._committer is None or self._committer.done():
            # A task of its own, so that a caller who is cancelled upsets none who share its commit.
            self._committer = asyncio.create_task(self._commit_waiting())
        await done

    async def rebuild(self) -> None:
        await self._writer.executescript("VACUUM")

    async def empty_journal(self) -> None:
        """Drop the older copies of pages that the write-ahead log holds, unless another program is reading them."""
        # Every table's writes wait meanwhile, so only our own short reads are waited for.
        await self._writer.executescript(
            f"PRAGMA busy_timeout=500; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout={LOCK_PATIENCE * 1000}"
        )

    async def _commit_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            errors = await self._commit([statements for statements, _ in batch])
            for (_, done), error in zip(batch, errors, strict=True):
                if done.cancelled():
                    continue
                if error:
                    done.set_exception(error)
                else:
                    done.set_result(None)

    async def _commit(self, writes: list[Write]) -> Sequence[Exception | None]:
        """Store the writes in one transaction, and say what went wrong with each."""
        self._due[:] = writes
        try:
            await self._writer.commit()
        except Exception as error:
            if len(writes) == 1 or isinstance(error, sqlite3.OperationalError):
                return [error] * len(writes)
            return [(await self._commit([write]))[0] for write in writes]  # one is at fault, not the file
        return [None] * len(writes)

    async def _drain(self) -> None:
        while self._committer and not self._committer.done():
            await asyncio.wait([self._committer])


def _batched(writes: Sequence[Write]) -> Iterator[tuple[str, list[Sequence[object]]]]:
    """Each write's first run of like statements, then each one's second, and so on, with like ones' values together.

    Busy tables mostly send the same few statements.
    """
    runs = ([list(run) for _, run in groupby(write, attrgetter("sql"))] for write in writes)
    for abreast in zip_longest(*runs, fillvalue=()):
        alike = defaultdict(list)
        for sql, values in chain.from_iterable(abreast):
            alike[sql].append(values)
        yield from alike.items()


def _connect(path: Path, **options: Any) -> aiosqlite.Connection:
    return aiosqlite.connect(path, isolation_level="IMMEDIATE", timeout=LOCK_PATIENCE, **options)


async def _migrate(connection: aiosqlite.Connection, path: Path) -> None:
    scripts = sorted(MIGRATIONS.glob("*.sql"))
    [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
    if version > len(scripts):
        raise Unusable(f"{path} was written by a newer Adjutant, so I left it alone. Upgrade, or restore a backup.")
    if not version and await connection.execute_fetchall("SELECT 1 FROM sqlite_master"):
        raise Unusable(f"{path} is another program's database, so I left it alone. Check ADJUTANT_DB.")
    await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in PRAGMAS))
    for number, script in enumerate(scripts[version:], start=version + 1):
        sql = script.read_text(encoding="utf-8")
        await connection.executescript(f"BEGIN IMMEDIATE; {sql}; PRAGMA user_version={number}; COMMIT")
    await connection.execute(f"PRAGMA user_version={len(scripts)}")  # a write, so that a read-only file is refused now
