"""A 12-hex move among 20 pieces under fog: beside a mapless /attack, and on a map of ten times the area.

The same move is repeated, so its ground has been drawn before. The aim is 5 times the attack or less, on either map.
"""

import asyncio
import importlib
import pkgutil
import time
from collections import defaultdict
from datetime import UTC, datetime
from itertools import count
from statistics import median

import cogs
from bot.app.caller import Caller
from bot.app.corrections import TakeBack
from bot.app.dispatch import serve
from bot.app.tables import TableService
from bot.store.database import Database
from rules.core.people import Actor
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.movement.move import MoveCommand
from tests.benchmarks.measuring import running
from tests.benchmarks.pieces import attack, set_up
from tests.loopback.payloads import id_of

TURNS = 30
SIZES = {"small": (20, 15), "big": (64, 47)}


async def deploy(discord, where, width, height):
    """Ten a side, 19 hexes apart on the same ground, with the mover on open ground."""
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


async def to_the_commit(path):
    """The same two commands without Discord or a picture: the rules, every side's card and the commit."""
    for found in pkgutil.walk_packages(cogs.__path__, "cogs."):
        importlib.import_module(found.name)  # for how each result reads
    orders = {
        "mapless": AttackCommand(target="Guard 1"),
        "small": MoveCommand(piece="Cheetah 1", to="M1", press_on=True),
    }
    async with Database.open(path) as database:
        service, waits, ids = TableService(database), defaultdict(list), count()

        async def timed(who, where, request):
            caller = Caller(str(next(ids)), id_of(where), None, Actor(id=id_of(who), name=who), datetime.now(UTC), 0)
            start = time.perf_counter()
            await serve(service, caller, request)
            return time.perf_counter() - start

        for _ in range(TURNS):
            for where, order in orders.items():
                waits[where].append(await timed("ann", where, order))
                await timed("gm", where, TakeBack())
    plain, moved = (1000 * median(seconds) for seconds in waits.values())
    print(f"to the commit: /attack {plain:.1f} ms; move {moved:.1f} ms, ratio {moved / plain:.1f}")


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
        await host.kill()
        await to_the_commit(host.db)


if __name__ == "__main__":
    asyncio.run(main())
