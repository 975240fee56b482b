"""How many busy tables one process holds. A busy table has 20 pieces and gives a command every 10 seconds.

The tables have no map, and half their commands are attacks. The load rises until an answer misses Discord's 3 seconds.
"""

import asyncio
import time
from statistics import quantiles

from tests.benchmarks.measuring import cpu_milliseconds, mebibytes, running
from tests.benchmarks.pieces import set_up
from tests.loopback.payloads import id_of

LOADS = [500, 1000, 1500, 2000]
PACE = 10  # seconds


async def play(discord, places, guard):
    """Every other table attacks and the rest roll, evenly spread over the time, whatever has been answered."""
    start, exchanges = time.perf_counter(), []
    for number, place in enumerate(places):
        await asyncio.sleep(start + PACE * number / len(places) - time.perf_counter())
        command, options = ("attack", {"target": f"Guard {guard}"}) if number % 2 else ("roll", {"dice": "3+1"})
        exchanges.append(await discord.send(discord.command("ann", command, place, **options)))
    for exchange in exchanges:
        await exchange.says("→")  # the dice, so no refusal
    return [1000 * exchange.seconds for exchange in exchanges]


async def main():
    async with running() as host:
        places = [f"table-{number}" for number in range(max(LOADS))]
        await set_up(host.discord, "model", pieces=20)
        copies = [(id_of(place), id_of("model")) for place in places]
        with host.database() as database:
            database.executemany("INSERT INTO tables SELECT ?, guild, state FROM tables WHERE id = ?", copies)
            database.executemany("INSERT INTO seeds SELECT ?, public, secret FROM seeds WHERE table_id = ?", copies)
        for guard, tables in enumerate(LOADS, start=1):
            start, before = time.perf_counter(), cpu_milliseconds(host)
            waits = await play(host.discord, places[:tables], guard)
            busy = (cpu_milliseconds(host) - before) / (time.perf_counter() - start) / 1000
            centiles = quantiles(waits, n=100)
            answers = f"median {centiles[49]:.0f} ms, 99% within {centiles[98]:.0f}, worst {max(waits):.0f}"
            print(f"{tables:,} tables: {answers}; {busy:.0%} of a core, {mebibytes(host):.0f} MiB")
            if max(waits) > 3000:
                print("That missed Discord's 3 seconds.")
                break


if __name__ == "__main__":
    asyncio.run(main())
