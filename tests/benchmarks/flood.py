"""What one person's flood costs another table, at the default rate limit."""

import asyncio

from tests.benchmarks.measuring import in_turns, milliseconds, running

PER_SECOND = 100


async def main():
    async with running(ADJUTANT_RATE_LIMIT="120") as host:
        discord, floods, bystanders = host.discord, [], (f"player {number}" for number in range(10**6))
        for table in ("table", "other"):
            await discord.seat_everybody(table)

        async def flood():
            while True:
                floods.append(await discord.send(discord.command("ann", "roll", dice="100d1000")))
                await asyncio.sleep(1 / PER_SECOND)

        async def roll():
            await asyncio.sleep(0.013)
            return await discord.slash(next(bystanders), "roll", "other", dice="3+1")

        async def wait(flooded):
            flooding = asyncio.create_task(flood() if flooded else asyncio.sleep(0))
            try:
                return await milliseconds(roll, 100)
            finally:
                flooding.cancel()

        await in_turns("Another table's /roll with and without the flood, ms", wait, True, False)
        refused = [exchange.seconds for exchange in floods if "commands in a minute" in exchange.text]
        print(f"{len(refused)} of {len(floods)} refused, the slowest in {1000 * max(refused):.0f} ms")


if __name__ == "__main__":
    asyncio.run(main())
