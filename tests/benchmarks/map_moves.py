"""A 12-hex move among 20 pieces under fog: beside a mapless /attack, and on a map of ten times the area."""

import asyncio
from collections import defaultdict
from statistics import median

from tests.benchmarks.measuring import running
from tests.benchmarks.pieces import attack, set_up

TURNS = 30
SIZES = {"small": (20, 15), "big": (64, 47)}


async def deploy(discord, where, width, height):
    """Ten a side, 19 hexes apart on the same ground, with the mover on a road between them."""
    await discord.seat_everybody(where)
    await discord.slash("gm", "map new", where, land="blank", width=width, height=height, scale=50)
    await discord.slash("gm", "map paint", where, hexes="H3-I6 L9-M12", terrain="woodland")
    await discord.slash("gm", "map paint", where, hexes="J7-K8", level=1)
    for name, value in (("fog", "on"), ("night", "on")):
        await discord.slash("gm", "settings", where, name=name, value=value)
    for who, profile, side, column in (("ann", "Cheetah", "North", "A"), ("bob", "Jäger", "South", "T")):
        await discord.slash(who, "add vehicle", where, name=profile, count=10, side=side)
        hexes = " ".join(f"{column}{row}" for row in range(1, 11))
        await discord.slash(who, "map place", where, piece=side, hex=hexes)
    for field, value in (("walk top", "99"), ("walk combat", "99")):
        await discord.slash("gm", "edit", where, piece="Cheetah 1", field=field, value=value)


async def move(discord, where):
    exchange = await discord.slash("ann", "move", where, piece="Cheetah 1", to="M1", **{"press-on": True})
    assert "moves to M1" in exchange.text, exchange.text
    return exchange


async def main():
    async with running() as host:
        discord, waits = host.discord, defaultdict(list)
        await set_up(discord, "mapless", 20)
        for name, size in SIZES.items():
            await deploy(discord, name, *size)
        for _ in range(TURNS):
            for where in ("mapless", *SIZES):
                waits[where].append((await (move if where in SIZES else attack)(discord, where)).seconds)
                await discord.slash("gm", "undo", where)
                await asyncio.sleep(0.1)  # for any follow-up to go first
        plain, small, big = (1000 * median(seconds) for seconds in waits.values())
        print(f"/attack {plain:.1f} ms; move {small:.1f} ms, ratio {small / plain:.1f}")
        print(f"on ten times the area {big:.1f} ms, ratio {big / small:.2f}")


if __name__ == "__main__":
    asyncio.run(main())
