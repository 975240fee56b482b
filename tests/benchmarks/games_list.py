"""/games for a person with five battles, with 100 and then 10,000 battles stored, through the real process."""

import asyncio
import statistics
import tempfile
from pathlib import Path

from tests.loopback.host import Host
from tests.loopback.payloads import id_of

OWN, ASKED = 5, 200


def copy_battle(host, numbers):
    """Other people's battles, each with a running clock."""
    with host.database() as database:
        for number in numbers:
            names = {"new": str(number), "old": id_of("own 0"), "ann": id_of("ann"), "other": str(10**16 + number)}
            for statement in (
                "INSERT INTO tables SELECT :new, guild, replace(state, :ann, :other) FROM tables WHERE id = :old",
                "INSERT INTO players SELECT :new, :other, seen FROM players WHERE table_id = :old LIMIT 1",
                """INSERT INTO clocks SELECT :new, place, turn, called, since, spent, reserve_spent, missed, away_until,
                   away_spent, due FROM clocks WHERE table_id = :old""",
            ):
                database.execute(statement, names)


async def median(discord):
    return statistics.median([(await discord.slash("ann", "games")).seconds for _ in range(ASKED)]) * 1000


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            await host.start()
            for number in range(OWN):
                await host.discord.slash("ann", "battle start", f"own {number}", scenario="patrol", clock="2d")
                await host.discord.slash("bob", "battle take", f"own {number}", side="South")
            for numbers in (range(OWN, 100), range(100, 10_000)):
                await host.bot.stop()
                copy_battle(host, numbers)
                await host.start()
                print(f"{numbers.stop:,} battles: /games in {await median(host.discord):.1f} ms")


if __name__ == "__main__":
    asyncio.run(main())
