"""How many battles one process holds. Each is five a side with a tap every 10 seconds, and a tenth play the computer.

Each is `patrol` under fog, at its own stage from deployment on, and is tapped for a minute. Nearly every answer has a
picture. The aim is 400 battles, with 99% of answers within a second, in 600 MiB with the workers.

Give the numbers of battles to try, or none for the usual ones. No two between people share a map.
"""

import asyncio
import sys
import time
from copy import copy
from dataclasses import replace
from random import Random
from statistics import quantiles

from rules.map.hex_map import HexMap
from tests.benchmarks.measuring import cpu_milliseconds, mebibytes, running
from tests.loopback.battle import TappedBattle
from tests.loopback.payloads import id_of

LOADS = [200, 300, 400, 500]
MAX_WAIT, MAX_MEMORY = 1000, 600  # milliseconds for 99% of answers; MiB with the workers
PACE, LAPS = 10, 6  # seconds; how often each battle taps while it is measured
STAGES = 60  # the taps of a model battle. It is copied after each, so no two battles stand alike
COPIED = {
    "tables": "guild, state FROM tables WHERE id",
    "seeds": "public, secret FROM seeds WHERE table_id",
    "maps": "id, made, content FROM maps WHERE table_id",
    "battles": "id, name, session, seq, position FROM battles WHERE table_id",
}


async def started(host, place, chance, *, computer=False):
    battle = TappedBattle(host.discord, place, chance, computer=computer)
    await battle.start()
    return battle


def rename_map(database, table):
    """A map's name is part of its digest, so no cache will know this one."""
    [(content,)] = database.execute("SELECT content FROM maps WHERE table_id = ?", (table,))
    old = HexMap.from_json(content)
    new = replace(old, name=f"Map {table}")
    database.execute("UPDATE maps SET id = ?, content = ? WHERE table_id = ?", (new.id, new.to_json().encode(), table))
    database.execute("UPDATE tables SET state = replace(state, ?, ?) WHERE id = ?", (old.id, new.id, table))


def copied(host, model, place):
    with host.database() as database:
        for table, columns in COPIED.items():
            database.execute(f"INSERT INTO {table} SELECT ?, {columns} = ?", (id_of(place), id_of(model.place)))
        rename_map(database, id_of(place))
    battle = copy(model)
    battle.place, battle.people, battle.last = place, list(model.people), None
    return battle


async def prepared(host, count):
    """Battles at every stage, from deployment to the thick of the fighting, in no order."""
    chance, battles = Random(1), []
    for number in range(count - count // 10):
        if number % STAGES == 0:
            model = await started(host, f"model-{number}", chance)
        await (await model.tap())
        battles.append(copied(host, model, f"table-{number}"))
    for number in range(count // 10):  # never a copy, as the computer's clock is not in those tables
        battles.append(await started(host, f"computer-{number}", chance, computer=True))
        for _ in range(7 * number % 30):
            await (await battles[-1].tap())
    chance.shuffle(battles)
    return battles


async def report_disk(host):
    def size():
        return host.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]

    before, battle = size(), await started(host, "disk", Random(1))
    for _ in range(STAGES):
        await (await battle.tap())
    print(f"On disk: {(size() - before) / 1024:.0f} KiB for a battle, after {STAGES} taps")


async def lap(battles):
    """One tap each, evenly spread over the time, whatever has been answered."""
    start, exchanges = time.perf_counter(), []
    for number, battle in enumerate(battles, start=1):
        exchanges.append(await battle.tap())
        await asyncio.sleep(start + PACE * number / len(battles) - time.perf_counter())
    return exchanges


async def measured(host, battles):
    """Print the figures, and say whether they are within the limits."""
    await asyncio.gather(*await lap(battles))  # which opens every panel
    start, before, exchanges, memory = time.perf_counter(), cpu_milliseconds(host), [], 0
    for _ in range(LAPS):
        exchanges += await lap(battles)
        memory = max(memory, mebibytes(host))
    waits = quantiles([1000 * (await exchange).shown for exchange in exchanges], n=100)
    spent, seconds = cpu_milliseconds(host) - before, time.perf_counter() - start
    assert "Traceback" not in host.bot.output, host.bot.output
    followed = quantiles((exchange.finished for exchange in exchanges), n=100)
    pictures = sum(bool(exchange.files) for exchange in exchanges)
    print(
        f"{len(battles)} battles: median {waits[49]:.0f} ms, 99% within {waits[98]:.0f}, and with all that follows "
        f"{followed[98]:.1f} s; {spent / len(exchanges):.0f} ms of processor a tap, {spent / seconds / 1000:.0%} of a "
        f"core; {memory:.0f} MiB at most; {pictures} of {len(exchanges)} had a picture",
        flush=True,
    )
    return waits[98] <= MAX_WAIT and memory < MAX_MEMORY


async def main(loads):
    async with running() as host:
        await report_disk(host)
        battles = await prepared(host, max(loads))
        for count in loads:
            if not await measured(host, battles[:count]):
                print(f"That missed {MAX_WAIT} ms or {MAX_MEMORY} MiB.")
                break


if __name__ == "__main__":
    asyncio.run(main(list(map(int, sys.argv[1:])) or LOADS))
