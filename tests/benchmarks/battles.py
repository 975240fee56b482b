"""How many battles one process holds. Each is five a side with a tap every 10 seconds, and a tenth play the computer.

Give the numbers of battles to try, or none for the usual ones.
"""

import asyncio
import sys
import time
from random import Random
from statistics import quantiles

from tests.benchmarks.measuring import cpu_milliseconds, mebibytes, running
from tests.loopback.battle import TappedBattle
from tests.loopback.payloads import id_of

LOADS = [50, 100, 150, 200, 300]
PACE, LAPS = 10, 3  # seconds; how often each battle taps while it is measured
MODELS, APART = 10, 7  # battles that the rest are copied from, each so many taps further on than the last
COPIED = {
    "tables": "guild, state FROM tables WHERE id",
    "seeds": "public, secret FROM seeds WHERE table_id",
    "maps": "id, made, content FROM maps WHERE table_id",
    "battles": "id, name, session, seq, position FROM battles WHERE table_id",
}


async def prepared(host, count):
    """Battles at every stage, from deployment to the thick of the fighting."""
    chance = Random(1)
    for number in range(MODELS):
        model = TappedBattle(host.discord, f"model-{number}", chance, computer=number == 2)
        await model.start()
        for _ in range(APART * number):
            await (await model.tap())
    [(size,)] = host.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    print(f"On disk: {size / MODELS / 1024:.0f} KiB a battle, after {APART * (MODELS - 1) / 2:.0f} taps on average")
    copies = [(id_of(f"table-{number}"), id_of(f"model-{number % MODELS}")) for number in range(count)]
    with host.database() as database:
        for table, columns in COPIED.items():
            database.executemany(f"INSERT INTO {table} SELECT ?, {columns} = ?", copies)
    return [TappedBattle(host.discord, f"table-{n}", chance, computer=n % MODELS == 2) for n in range(count)]


async def lap(battles):
    """One tap each, evenly spread over the time, whatever has been answered."""
    start, exchanges = time.perf_counter(), []
    for number, battle in enumerate(battles, start=1):
        exchanges.append(await battle.tap())
        await asyncio.sleep(start + PACE * number / len(battles) - time.perf_counter())
    return exchanges


async def main(loads):
    async with running() as host:
        battles = await prepared(host, max(loads))
        for count in loads:
            await asyncio.gather(*await lap(battles[:count]))  # which opens every panel
            start, before = time.perf_counter(), cpu_milliseconds(host)
            exchanges = [exchange for _ in range(LAPS) for exchange in await lap(battles[:count])]
            busy = (cpu_milliseconds(host) - before) / (time.perf_counter() - start) / 1000
            waits = [1000 * (await exchange).shown for exchange in exchanges]
            assert "Traceback" not in host.bot.output, host.bot.output
            centiles, pictures = quantiles(waits, n=100), sum(bool(exchange.files) for exchange in exchanges)
            print(
                f"{count} battles: median {centiles[49]:.0f} ms, 99% within {centiles[98]:.0f}; "
                f"{busy:.0%} of a core, {mebibytes(host):.0f} MiB; {pictures} of {len(waits)} answers had a picture",
                flush=True,
            )
            if centiles[98] > 1000:
                print("That missed 1 second.")
                break


if __name__ == "__main__":
    asyncio.run(main(list(map(int, sys.argv[1:])) or LOADS))
