"""/attack and a re-roll of it, at a table of 200 pieces against one of 20."""

import asyncio
from collections import defaultdict
from statistics import median

from tests.benchmarks.measuring import running

ATTACKS = 40


async def set_up(discord, where, pieces):
    await discord.seat_everybody(where)
    await discord.slash("gm", "chip award", where, player="@ann", count=ATTACKS)
    await discord.slash("ann", "add character", where, name="Vale", profile="Sergeant")
    await discord.slash("gm", "add character", where, name="Guard", profile="Soldier", count=pieces - 1)


async def attack(discord, where):
    exchange = await discord.slash("ann", "attack", where, target="Guard 1")
    assert not exchange.private, exchange.text
    return exchange


async def main():
    async with running() as host:
        discord, waits = host.discord, defaultdict(list)
        for pieces in (20, 200):
            await set_up(discord, f"table-{pieces}", pieces)
        for _ in range(ATTACKS):
            for pieces in (20, 200):
                where = f"table-{pieces}"
                waits["/attack", pieces].append((await attack(discord, where)).seconds)
                reroll = await discord.slash("ann", "chip spend", where, use="reroll")
                assert "re-rolls" in reroll.text, reroll.text
                waits["Re-roll", pieces].append(reroll.seconds)
                for _ in range(2):  # so that the same two, unhurt and loaded, fight again
                    waits["/undo", pieces].append((await discord.slash("gm", "undo", where)).seconds)
        for (name, pieces), seconds in sorted(waits.items()):
            print(f"{name} at {pieces} pieces: median {1000 * median(seconds):.1f} ms, worst {1000 * max(seconds):.0f}")


if __name__ == "__main__":
    asyncio.run(main())
