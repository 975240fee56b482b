import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store import database as module
from bot.store.database import Database, Statement, Unusable


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a folder that is made" / "adjutant.db"


@pytest.fixture
async def database(path):
    async with Database.open(path) as database:
        yield database


def fact(name):
    return Statement("INSERT INTO facts VALUES (?, '')", (name,))


async def facts(database):
    return [name for (name,) in await database.read("SELECT name FROM facts ORDER BY name")]


async def test_a_bad_write_is_dropped_whole_and_spares_those_that_share_its_commit(database):
    writes = [[fact("a")], [fact("b"), fact("a")], [fact("c"), fact("d")]]
    first, second, third = await asyncio.gather(*map(database.write, writes), return_exceptions=True)
    assert (first, type(second), third) == (None, sqlite3.IntegrityError, None)
    assert await facts(database) == ["a", "c", "d"]


async def test_a_write_is_not_upset_by_an_earlier_ones_result_being_freed_late(database, monkeypatch):
    loop, results = asyncio.get_running_loop(), []
    hand_over = loop.call_soon_threadsafe
    monkeypatch.setattr(loop, "call_soon_threadsafe", lambda *call: results.append(call) or hand_over(*call))
    for number in range(50):
        await database.write([fact(f"early {number}")])
    writing = asyncio.create_task(database.write([fact(f"late {number}") for number in range(20_000)]))
    while results and not writing.done():
        await asyncio.sleep(0.0005)
        del results[:2]
    await writing
    assert len(await facts(database)) == 20_050


@pytest.mark.parametrize("impatient", [0, 1], ids=["being committed", "waiting its turn"])
async def test_a_writer_that_stops_waiting_upsets_no_other(database, impatient):
    writers = [asyncio.create_task(database.write([fact(name)])) for name in "abc"]
    await asyncio.sleep(0)
    writers.pop(impatient).cancel()
    await asyncio.gather(*writers)
    assert await facts(database) == ["a", "b", "c"]


async def test_closing_finishes_the_writes_that_have_begun(path):
    async with Database.open(path) as database:
        writers = [asyncio.create_task(database.write([fact(name)])) for name in "abc"]
        await asyncio.sleep(0)
    await asyncio.gather(*writers)
    async with Database.open(path) as database:
        assert await facts(database) == ["a", "b", "c"]


async def test_closing_also_finishes_the_writes_that_come_meanwhile(path, monkeypatch):
    late, writers = list("edcb"), []
    async with Database.open(path) as database:
        commit = database._writer.commit

        async def as_another_comes():
            if late:
                writers.append(asyncio.create_task(database.write([fact(late.pop())])))
            await asyncio.sleep(0)
            await commit()

        monkeypatch.setattr(database._writer, "commit", as_another_comes)
        writers.append(asyncio.create_task(database.write([fact("a")])))
        await asyncio.sleep(0)
    await asyncio.gather(*writers)
    async with Database.open(path) as database:
        assert await facts(database) == list("abcde")


async def test_writers_hear_of_it_when_their_commit_cant_be_started(path):
    async with Database.open(path) as database:
        pass
    writes = asyncio.gather(*(database.write([fact(name)]) for name in "abc"), return_exceptions=True)
    assert [type(error) for error in await asyncio.wait_for(writes, 10)] == [ValueError] * 3


async def test_housekeeping_in_the_middle_of_a_bad_write_commits_none_of_it(database):
    writing = asyncio.create_task(database.write([*map(fact, "abcdefgh"), fact("a")]))
    while not writing.done():
        await database.empty_journal()
    assert isinstance(writing.exception(), sqlite3.IntegrityError)
    assert await facts(database) == []


@pytest.mark.parametrize("conflict", ["ABORT", "ROLLBACK"])
async def test_statements_that_were_queued_behind_a_bad_one_leave_nothing(database, conflict):
    repeat = Statement(f"INSERT OR {conflict} INTO facts VALUES ('a', '')")
    with pytest.raises(sqlite3.IntegrityError):
        await database.write([fact("a"), repeat, fact("b")])
    await database.write([fact("c")])
    assert await facts(database) == ["c"]


async def test_writes_that_arrive_together_share_one_commit_and_each_keeps_its_order(database):
    traced = []
    await database._writer.set_trace_callback(traced.append)
    drop_a, drop_b = (Statement("DELETE FROM facts WHERE name = ?", (name,)) for name in "ab")
    await asyncio.gather(*map(database.write, [[fact("a"), drop_a], [drop_b, fact("b")], [fact("c")]]))
    assert (traced.count("COMMIT"), await facts(database)) == (1, ["b", "c"])


async def test_its_files_are_for_their_owner_alone(database, path):
    assert [path.with_name(path.name + suffix).stat().st_mode & 0o077 for suffix in ("", "-wal")] == [0, 0]


async def test_it_is_in_sole_use_until_it_is_closed(path, tmp_path):
    (tmp_path / "link.db").symlink_to(path)
    async with Database.open(path):
        with pytest.raises(Unusable, match="Another Adjutant"):
            await Database.open(tmp_path / "link.db").__aenter__()
    async with Database.open(path):
        pass


async def test_every_commit_is_synced(database):
    full = 2
    assert list(await database._writer.execute_fetchall("PRAGMA synchronous")) == [(full,)]


async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path):
    text, foreign = tmp_path / "notes.txt", tmp_path / "other.db"
    text.write_text("Not a database. " * 100)
    with closing(sqlite3.connect(foreign)) as other:
        other.execute("CREATE TABLE recipes (name)")
    for file, cause in ((text, "not a database"), (foreign, "another program's")):
        before = file.read_bytes()
        with pytest.raises(Unusable, match=cause):
            async with Database.open(file):
                pass
        assert file.read_bytes() == before


async def test_migrations_run_once_in_order_and_a_failed_one_leaves_nothing(path, tmp_path, monkeypatch):
    scripts = shutil.copytree(module.MIGRATIONS, tmp_path / "migrations")
    monkeypatch.setattr(module, "MIGRATIONS", scripts)
    shipped = len(list(scripts.glob("*.sql")))
    async with Database.open(path) as database:
        await database.write([fact("old")])

    (scripts / "901_first.sql").write_text("UPDATE facts SET name = name || ' 1'")
    (scripts / "902_second.sql").write_text("UPDATE facts SET name = name || ' 2'; DROP TABLE missing")
    with pytest.raises(Unusable, match="no such table"):
        async with Database.open(path):
            pass
    with closing(sqlite3.connect(path)) as stopped:
        assert stopped.execute("SELECT name FROM facts").fetchall() == [("old 1",)]
        assert stopped.execute("PRAGMA user_version").fetchall() == [(shipped + 1,)]

    (scripts / "902_second.sql").write_text("UPDATE facts SET name = name || ' 2'")
    for _ in range(2):
        async with Database.open(path) as database:
            assert await facts(database) == ["old 1 2"]


def test_migrations_are_numbered_without_gaps():
    numbers = [int(script.name[:3]) for script in sorted(module.MIGRATIONS.glob("*.sql"))]
    assert numbers == list(range(1, len(numbers) + 1))
