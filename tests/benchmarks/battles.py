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

LOADS = [75, 100, 125, 150, 175, 200]
PACE, LAPS = 10, 6  # seconds; how often each battle taps while it is measured
MODELS, APART = 9, 7  # battles that those between people are copied from, each so many taps further on than the last
COPIED = {
    "tables": "guild, state FROM tables WHERE id",
    "seeds": "public, secret FROM seeds WHERE table_id",
    "maps": "id, made, content FROM maps WHERE table_id",
    "battles": "id, name, session, seq, position FROM battles WHERE table_id",
}


async def played(host, place, chance, taps, *, computer=False):
    battle = TappedBattle(host.discord, place, chance, computer=computer)
    await battle.start()
    for _ in range(taps):
        await (await battle.tap())
    return battle


async def prepared(host, count):
    """Battles at every stage, from deployment to the thick of the fighting."""
    chance = Random(1)
    for number in range(MODELS):
        await played(host, f"model-{number}", chance, APART * number)
    [(size,)] = host.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    print(f"On disk: {size / MODELS / 1024:.0f} KiB a battle, after {APART * (MODELS - 1) / 2:.0f} taps on average")
    battles = []
    for number in range(count):
        place, (tens, model) = f"table-{number}", divmod(number, MODELS + 1)
        if model == MODELS:  # never a copy, or the computer's turns would all fall together
            battles.append(await played(host, place, chance, APART * tens % 30, computer=True))
            continue
        with host.database() as database:
            for table, columns in COPIED.items():
                ids = id_of(place), id_of(f"model-{model}")
                database.execute(f"INSERT INTO {table} SELECT ?, {columns} = ?", ids)
        battles.append(TappedBattle(host.discord, place, chance))
    return battles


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
            turns = sum("has played" in exchange.text for exchange in exchanges)
            print(
                f"{count} battles: median {centiles[49]:.0f} ms, 99% within {centiles[98]:.0f}; "
                f"{busy:.0%} of a core, {mebibytes(host):.0f} MiB; of {len(waits)} answers, "
                f"{pictures} had a picture and {turns} the computer's turn",
                flush=True,
            )
            if centiles[98] > 1000:
                print("That missed 1 second.")
                break


if __name__ == "__main__":
    asyncio.run(main(list(map(int, sys.argv[1:])) or LOADS))
