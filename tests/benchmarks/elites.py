"""The longest that other tables wait while ten people play the elite at once, and how long those ten wait.

python -m tests.benchmarks.elites [PLAYERS] [SECONDS]
"""

import asyncio
import sys

from tests.benchmarks.measuring import mebibytes, running
from tests.benchmarks.stalls import MAX_WAIT, PAUSE, Bystanders, Uploads

HANDED_BACK, OVER = "Over to", "The battle lasted"


async def play(discord, place, turns):
    """Pass every turn of `patrol` at once, which keeps the elite far busier than a person could."""
    while True:
        latest = await discord.slash("ann", "battle start", place, scenario="patrol", computer="elite")
        while OVER not in latest.text:
            if HANDED_BACK in latest.text:
                turns.append(latest := await discord.slash("ann", "combat next", place))
            await asyncio.sleep(PAUSE)


async def main(players=10, seconds=60):
    async with running() as host, Uploads.open(host.discord) as uploads:
        bystanders, turns = Bystanders(uploads), []
        tasks = [asyncio.create_task(each) for each in await bystanders.start()]
        waits = {}
        for name, tables in (("Their workers start", 0), ("Nothing", 0), (f"{players} play the elite", players)):
            tasks += [asyncio.create_task(play(host.discord, f"elite{n}", turns)) for n in range(tables)]
            await asyncio.sleep(seconds if tables else seconds / 4)
            waits[name] = await bystanders.worst_waits()
        memory = mebibytes(host)
        for task in tasks:
            assert task.cancel(), task.exception()
        assert "Traceback" not in host.bot.output, host.bot.output
    print(f"{'Worst answer in ms, during':32}", *(f"{word:>8}" for word in bystanders.exchanges))
    for name, worst in waits.items():
        print(f"{name:32}", *(f"{wait:8.0f}" for wait in worst))
    _, usual, busy = waits.values()
    added = max(0, *(wait - anyway for wait, anyway in zip(busy, usual, strict=True)))
    played = [exchange.finished for exchange in turns if "has played" in exchange.text]
    print(f"The elite played {len(played)} turns. The slowest came after {max(played):.1f} s. {memory:.0f} MiB.")
    print(f"The longest added wait was {added:.0f} ms, and the limit is {MAX_WAIT}.")
    return added <= MAX_WAIT


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main(*map(int, sys.argv[1:]))) else 1)
