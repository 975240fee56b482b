"""A log of 100,000 entries against one of 10,000, and what the long one's export costs another table."""

import asyncio
import time
from contextlib import AsyncExitStack
from statistics import median

from tests.benchmarks.measuring import in_turns, milliseconds, running
from tests.loopback.payloads import id_of
from tests.support.long_log import lengthen_log


def roll(host, where="table"):
    return host.discord.slash("ann", "roll", where, dice="3+1")


async def with_log(stack, length):
    host = await stack.enter_async_context(running())
    for table in ("other", "table"):
        await host.discord.seat_everybody(table)
    await roll(host)
    await host.bot.stop()
    lengthen_log(host.db, id_of("table"), length)
    await host.start()
    return host


async def beside(host, name, job):
    start, working, waits = time.perf_counter(), asyncio.ensure_future(job), []
    while not working.done():
        waits.append(1000 * (await roll(host, "other")).seconds)
        await asyncio.sleep(0.02)
    sizes = "".join(f", {file} of {len(content):,} bytes" for file, content in working.result().files.items())
    print(f"{name}: {time.perf_counter() - start:.1f} s{sizes}")
    print(f"  another table meanwhile: median {median(waits):.1f} ms, worst {max(waits):.0f} ms")


async def main():
    async with AsyncExitStack() as stack:
        long, short = await with_log(stack, 100_000), await with_log(stack, 10_000)
        await in_turns("/roll, ms", lambda host: milliseconds(lambda: roll(host), 60), long, short)
        await in_turns(
            "/log show, ms", lambda host: milliseconds(lambda: host.discord.slash("ann", "log show"), 60), long, short
        )
        slash = long.discord.slash
        await beside(long, "A search that finds nothing", slash("ann", "log show", search="absent"))
        for form in ("markdown", "jsonl"):
            await beside(long, f"Export as {form}", slash("ann", "log export", format=form))
        asked = await slash("bob", "privacy forget")
        await beside(long, "Forgetting a bystander", long.discord.press("bob", "Forget me", asked))
        start, size = time.perf_counter(), long.db.stat().st_size
        long.sql("VACUUM")
        print(f"Rebuilding the file of {size / 2**20:.0f} MiB: {time.perf_counter() - start:.1f} s")
        asked = await slash("gm", "privacy purge")
        await beside(long, "Purge", long.discord.press("gm", "Delete the table", asked))


if __name__ == "__main__":
    asyncio.run(main())
