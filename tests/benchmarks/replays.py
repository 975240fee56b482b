"""What recording a battle adds to a move, early and late, what it stores, and what its replay costs."""

import asyncio
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from statistics import median

from bot.practice.table import PracticeTable
from bot.store import tables
from rules.engine.models.battle import Battle, Force

ROUNDS = 50
SIDES = {"ann": ("North", "Hunter", "BC"), "bob": ("South", "Jäger", "SR")}


async def deploy(club, where):
    await club.slash("gm", "session start", where, game="tactical", role="gm")
    await club.slash("gm", "map new", where, land="blank")
    await club.slash("gm", "settings", where, name="fog", value="on")
    for who, (side, profile, columns) in SIDES.items():
        await club.slash(who, "add vehicle", where, name=profile, count=5, side=side)
        await club.slash(who, "map place", where, piece=side, hex=" ".join(f"{columns[0]}{row}" for row in range(1, 6)))


async def declare_battle(club, where):
    """With free turns, so that both tables can be given the same orders."""
    service, table_id = club.bot.service, str(club.channel(where).id)
    forces = {side: Force(players=(club.id(who),)) for who, (side, _, _) in SIDES.items()}
    battle = Battle(id="1", name="Drill", stage="fighting", rounds=ROUNDS, forces=forces)
    table = (await service.table(table_id)).but(battle=battle)
    async with service.exclusive(table_id):
        await service.database.write([tables.save(table_id, None, table.model_dump_json())])


async def timed(giving):
    start = time.perf_counter()
    reply = await giving
    assert reply.headline, reply.text
    return 1000 * (time.perf_counter() - start), reply


async def main():
    with tempfile.TemporaryDirectory(dir=Path(__file__).parent) as folder:
        async with PracticeTable.open(Path(folder, "adjutant.db")) as club:
            waits = defaultdict(list)
            for where in ("plain", "battle"):
                await deploy(club, where)
            await declare_battle(club, "battle")
            for number in range(1, ROUNDS + 1):
                for where in ("plain", "battle"):
                    for who, (_, profile, columns) in SIDES.items():
                        for row in range(1, 6):
                            order = {"piece": f"{profile} {row}", "to": f"{columns[number % 2]}{row}"}
                            waits[where, number].append((await timed(club.slash(who, "move", where, **order)))[0])
                    await club.slash("gm", "combat round", where)
            for number in (5, ROUNDS):
                plain, fought = median(waits["plain", number]), median(waits["battle", number])
                print(f"a move in round {number}: {fought:.1f} ms against {plain:.1f} ms, ratio {fought / plain:.2f}")
            [(frames, size)] = await club.bot.service.database.read(
                "SELECT (SELECT count(*) FROM frames), sum(pgsize) FROM dbstat WHERE name LIKE '%frames%'"
            )
            print(f"{frames} frames, {size / frames:.0f} bytes each on disk")
            wait, reply = await timed(club.slash("ann", "battle replay", "battle"))
            print(f"a replay of 200 frames: {wait / 1000:.1f} s, {len(reply.files['replay.gif']) / 1e6:.1f} MB")


if __name__ == "__main__":
    asyncio.run(main())
