"""Memory as 10,000 tables are started and played at."""

import asyncio

from tests.benchmarks.measuring import at_each, mebibytes, running

TABLES, AT_ONCE, REPORT = 10_000, 50, 2000


async def main():
    async with running() as host:

        async def play(number):
            await host.discord.slash(f"gm {number}", "session start", f"table-{number}")
            await host.discord.slash(f"gm {number}", "roll", f"table-{number}", dice="3+1")

        for played in range(AT_ONCE, TABLES + 1, AT_ONCE):
            await at_each(range(played - AT_ONCE, played), play)
            if played == AT_ONCE or played % REPORT == 0:
                print(f"{played:,} tables: {mebibytes(host):.1f} MiB")
        print(f"{host.sql('SELECT count(*) FROM tables')[0][0]:,} stored in {host.db.stat().st_size / 2**20:.0f} MiB")


if __name__ == "__main__":
    asyncio.run(main())
