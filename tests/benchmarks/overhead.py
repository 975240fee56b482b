"""A /roll that is on disk before its reply, against the baseline bot's, which stores nothing.

The two bots take turns, and their rolls a second are spread over 100 tables.

The limits are 4 times its time to answer, 0.4 of its rolls a second, and 2.2 times its memory.
"""

import asyncio
import sys
import time

from tests.benchmarks.measuring import at_each, cpu_milliseconds, in_turns, mebibytes, milliseconds, running

TABLES = [f"table-{number}" for number in range(100)]
BASELINE = (sys.executable, "-m", "tests.benchmarks.baseline")
ROLLS = 5  # at each table, in each turn


def roll(host, table):
    return host.discord.slash("ann", "roll", table, dice="3d6kh1+2")


async def latency(host):
    return await milliseconds(lambda: roll(host, TABLES[0]), 100)


async def throughput(host):
    async def play(table):
        for _ in range(ROLLS):
            await roll(host, table)

    start = time.perf_counter()
    await at_each(TABLES, play)
    return ROLLS * len(TABLES) / (time.perf_counter() - start)


async def cpu(host):
    before = cpu_milliseconds(host)
    await throughput(host)
    return (cpu_milliseconds(host) - before) / ROLLS / len(TABLES)


async def memory(host):
    return mebibytes(host)


async def main():
    async with running() as ours, running(*BASELINE) as baseline:
        await at_each(TABLES, lambda table: ours.discord.slash("gm", "session start", table))
        await in_turns("Milliseconds to answer", latency, ours, baseline)
        await in_turns("Rolls a second over 100 tables", throughput, ours, baseline)
        await in_turns("CPU milliseconds a roll, under that load", cpu, ours, baseline)
        await in_turns("MiB resident", memory, ours, baseline)
        assert len(await ours.discord.entries("gm", TABLES[1])) == 1 + 2 * 7 * ROLLS, "rolls went unstored"
        async with running(*BASELINE, "--store") as storing:
            await in_turns("The baseline with one synced row, against itself without", latency, storing, baseline)


if __name__ == "__main__":
    asyncio.run(main())
