import gzip
import json
import random
import re
import sqlite3
from contextlib import closing

import pytest

from bot.entries import LogScope
from bot.exports import fitted
from bot.store.log import CHUNK, WINDOW, entries
from tests.support.long_log import lengthen_log

FILE_LIMIT = 10 << 20


async def lengthened(club, length):
    await club.play("ann: /log note text:needle\nann: /roll dice:3+1 label:haystack")
    lengthen_log(club.path, str(club.channel("table").id), length)
    await club.restart()


def numbers(reply):
    return [int(seq) for seq in re.findall(r"^`(\d+)`", reply.texts[0], re.MULTILINE)]


@pytest.mark.heavy
async def test_a_hundred_thousand_entries_page_search_and_export(rpg):
    await lengthened(rpg, 100_000)
    assert numbers(await rpg.play("bob: /log show")) == list(range(99_986, 100_001))
    assert numbers(await rpg.play("bob: [Older]")) == list(range(99_971, 99_986))
    assert numbers(await rpg.play("bob: /log show search:needle")) == [4]
    [(name, content)] = (await rpg.play("bob: /log export format:jsonl")).files.items()
    assert name == "session-1.jsonl.gz"
    assert len(content) <= FILE_LIMIT
    assert [json.loads(line)["seq"] for line in gzip.decompress(content).splitlines()[1:]] == list(range(1, 100_001))


@pytest.mark.parametrize("length", [WINDOW + 3, WINDOW + 4, WINDOW + 5])
async def test_a_search_finds_an_entry_once_at_the_edge_of_a_stretch(rpg, length):
    await lengthened(rpg, length)
    assert numbers(await rpg.play("bob: /log show search:needle")) == [4]


class CountingReader:
    """Reads as a `Database` does, and keeps the hundreds of instructions that SQLite ran for each query."""

    def __init__(self, connection):
        self.connection, self.costs = connection, []
        connection.set_progress_handler(self.count, 100)

    def count(self):
        self.costs[-1] += 1

    async def read(self, sql, *values):
        self.costs.append(0)
        return self.connection.execute(sql, values).fetchall()


async def test_the_end_of_a_log_costs_no_more_to_read_than_its_start(rpg):
    await lengthened(rpg, 20 * CHUNK)
    with closing(sqlite3.connect(rpg.path)) as connection:
        reader = CountingReader(connection)
        read = [entry async for entry in entries(reader, LogScope(str(rpg.channel("table").id), 1))]
    assert len(read) == 20 * CHUNK
    _, first, *_, last = reader.costs  # the query for the log's length, then one for each stretch
    assert 0 < last < 2 * first


async def test_a_long_log_is_purged_whole(rpg):
    await lengthened(rpg, 2 * WINDOW + 1)
    await rpg.play("gm: /privacy purge\n[Delete the table]")
    assert await rpg.bot.service.database.read("SELECT count(*) FROM entries") == [(0,)]


async def test_what_wont_compress_to_fit_is_split_between_lines():
    chance, limit = random.Random(1), 500_000
    lines = [chance.randbytes(500).hex() for _ in range(3000)]

    async def source():
        for line in lines:
            yield line

    files = await fitted("log", "md", source(), limit)
    assert [file.name for file in files[:2]] == ["log-part-1.md.gz", "log-part-2.md.gz"]
    assert max(len(file.content) for file in files) <= limit
    assert [line for file in files for line in gzip.decompress(file.content).decode().splitlines()] == lines
