"""The longest that other tables wait while one imports, undoes, exports and replays at the limits.

It prints each bystander's slowest answer, and the most that any of them is slower than with nothing going on.
"""

import asyncio
import sys
import time
from contextlib import asynccontextmanager
from random import Random

from aiohttp import web

from tests.benchmarks.measuring import mebibytes, running
from tests.loopback.battle import TappedBattle
from tests.loopback.payloads import snowflake
from tests.support import worst_files
from tests.support.battles import scenario_text

MAX_WAIT = 250  # milliseconds
PAUSE = 0.2  # seconds between one bystander's commands
TYPING = 0.5  # and between the big table's
QUIET = 5  # seconds in which the bystanders play alone
LATER = 8  # changes between a roll and its re-roll, all of which are played again twice
# Jungle and impassable ground keep the bystanders' sides apart, so that their battles last.
THICKET = "\n".join(key * 17 for key in "....jjxjj....")
SIDES = {"North Hunter": 2, "South Jäger": 12}  # the row of each
ROLLS = [("ann", "roll", {"dice": "3+1"}), ("ann", "chip spend", {"use": "reroll"}), ("gm", "undo", {})]
COLUMNS = ("Added", "Seconds", "MiB")


class Uploads:
    """Discord's file server, on loopback."""

    def __init__(self, discord):
        self.discord, self.files = discord, {}

    @classmethod
    @asynccontextmanager
    async def open(cls, discord):
        self, app = cls(discord), web.Application()
        app.router.add_get("/{id}", self._fetch)
        runner = web.AppRunner(app, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    async def _fetch(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    async def slash(self, who, command, where, expected, file=None, **options):
        """Give a command, and wait for an answer that has the expected words."""
        event = self.discord.command(who, command, where, **options)
        if file:
            (name, content), key = file, snowflake()
            self.files[key], url = content, f"{self.url}/{key}"
            event["data"]["options"][0]["options"].append({"name": "file", "type": 11, "value": key})
            attachment = {"id": key, "filename": name, "size": len(content), "url": url, "proxy_url": url}
            event["data"]["resolved"]["attachments"] = {key: attachment}
        answer = await (await self.discord.send(event))
        try:
            await asyncio.wait_for(answer.says(expected), 10)  # a late answer is announced first
        except TimeoutError:
            raise AssertionError(f"/{command} was answered with: {answer.text}") from None


class Bystanders:
    """Three tables that play all the time: one rolls and undoes, one taps, and one taps against the computer."""

    def __init__(self, uploads):
        self.uploads, self.discord = uploads, uploads.discord
        self.exchanges = {"Rolls": [], "Taps": [], "Computer": []}

    async def start(self):
        await self.discord.seat_everybody("rolls")
        await self.discord.slash("gm", "chip award", "rolls", player="@ann")
        people, computer = (
            await self._battle("taps", 5, opponent="@bob"),
            await self._battle("solo", 1, computer="veteran"),
        )
        await self.discord.slash("bob", "battle take", "taps", side="South")
        return [self._roll(), self._tap("Taps", people), self._tap("Computer", computer)]

    async def _battle(self, place, size, **other):
        pieces = [f"{side} {column}{row}" for side, row in SIDES.items() for column in "EGIKM"[:size]]
        file = "thicket.toml", scenario_text(*pieces, terrain=THICKET, rounds=99)
        await self.uploads.slash("ann", "battle start", place, "North", file, **other)
        return TappedBattle(self.discord, place, Random(1), computer="computer" in other)

    async def _roll(self):
        while True:
            for who, command, options in ROLLS:
                self.exchanges["Rolls"].append(
                    await self.discord.send(self.discord.command(who, command, "rolls", **options))
                )
                await self.exchanges["Rolls"][-1]
                await asyncio.sleep(PAUSE)

    async def _tap(self, kind, battle):
        while True:
            self.exchanges[kind].append(exchange := await battle.tap())
            assert "I keep no turns" not in (await exchange).text
            await asyncio.sleep(PAUSE)

    async def worst_waits(self):
        """In milliseconds, since this was last asked. A tap's wait lasts to the end of the computer's reply."""
        taken, self.exchanges = self.exchanges, {kind: [] for kind in self.exchanges}
        await asyncio.gather(*(exchange for exchanges in taken.values() for exchange in exchanges))
        await asyncio.sleep(PAUSE)
        return [1000 * max(exchange.finished for exchange in exchanges) for exchanges in taken.values()]


def jobs():
    """For each kind of job, its commands: who, what, where, the options, and words that the answer must have."""
    jpeg, png, refused = worst_files.photo("JPEG"), worst_files.photo("PNG"), "Nothing was imported"
    turns = [("gm", "map place", "big", {"piece": "North 100", "hex": f"A{n + 1}"}, "North 100") for n in range(LATER)]
    return {
        "Workbooks, refused": [
            ("gm", "roster import", "big", {"file": worst_files.many_sheets()}, refused),
            ("gm", "roster import", "big", {"file": worst_files.far_corner()}, refused),
        ],
        "1 MB of TOML, refused": [
            ("gm", "roster import", "big", {"file": worst_files.long_toml()}, refused),
            ("gm", "map import", "big", {"file": worst_files.long_toml()}, "isn't a map file"),
            ("gm", "battle start", "big", {"file": worst_files.long_toml()}, "isn't a scenario file"),
        ],
        "A map with every road and wall": [
            ("gm", "map import", "walled", {"file": worst_files.walled_map()}, "100 × 100"),
            ("gm", "map export", "walled", {}, "Ready for"),
        ],
        "50-megapixel pictures": [
            ("ann", "map import", "pictured", {"file": png}, "Only the GM"),
            ("gm", "map import", "pictured", {"file": png, "columns": 100}, "100 × 65"),
            ("gm", "map import", "pictured", {"file": jpeg, "columns": 100}, "100 × 65"),
        ],
        "A roster of 200, on 100 × 100": [
            ("gm", "map new", "big", {"land": "blank", "width": 100, "height": 100}, "100 × 100"),
            ("gm", "settings", "big", {"name": "fog", "value": "on"}, "og"),
            ("gm", "roster import", "big", {"file": worst_files.full_roster()}, "200 pieces"),
        ],
        "Orders at that table": [
            ("gm", "settings", "big", {"name": "chips", "value": "on"}, "hips"),
            ("gm", "chip award", "big", {"player": "@ann"}, "Ann"),
            ("gm", "assign", "big", {"piece": "North 1", "player": "@ann"}, "Ann"),
            ("ann", "attack", "big", {"piece": "North 1", "target": "South 1"}, "South 1"),
            ("ann", "roll", "big", {"dice": "3"}, "rolls"),
            *turns,
        ],
        "A re-roll and undos there": [
            ("ann", "chip spend", "big", {"use": "reroll"}, "re-rolls"),
            *[("gm", "undo", "big", {}, "Undone")] * 2,
        ],
        "Exports": [
            ("gm", "map export", "pictured", {}, "Ready for"),
            ("gm", "roster export", "big", {}, "200 pieces"),
            ("gm", "log export", "big", {}, ""),
        ],
        "A scenario of 200, on 100 × 100": [
            ("ann", "battle start", "war", {"file": worst_files.full_scenario()}, "North"),
            ("bob", "battle take", "war", {"side": "South"}, "South"),
            ("ann", "turn", "war", {}, ""),
        ],
        "Replays": [("ann", "battle replay", place, {}, "so far") for place in ("war", "taps")],
    }


async def during(bystanders, commands):
    """Give the commands, and return the bystanders' worst waits meanwhile."""
    for who, command, where, options, expected in commands:
        await bystanders.uploads.slash(who, command, where, expected, **options)
        await asyncio.sleep(TYPING)
    await asyncio.sleep(TYPING if commands else QUIET)  # a picture may follow an answer
    return await bystanders.worst_waits()


async def main():
    work, worst = jobs(), 0
    async with running() as host, Uploads.open(host.discord) as uploads:
        for place in ("big", "walled", "pictured"):
            await host.discord.slash("gm", "session start", place, game="tactical", role="gm")
            await host.discord.slash("ann", "session join", place)
        bystanders = Bystanders(uploads)
        playing = [asyncio.create_task(play) for play in await bystanders.start()]
        await during(bystanders, [])  # while their workers start
        usual = await during(bystanders, [])
        print(f"{'Worst answer in ms, during':32}", *(f"{word:>8}" for word in (*bystanders.exchanges, *COLUMNS)))
        print(f"{'Nothing':32}", *(f"{wait:8.0f}" for wait in usual))
        for name, commands in work.items():
            start = time.perf_counter()
            waits = await during(bystanders, commands)
            added = max(0, *(wait - anyway for wait, anyway in zip(waits, usual, strict=True)))
            figures = *waits, added, time.perf_counter() - start, mebibytes(host)
            print(f"{name:32}", *(f"{figure:8.0f}" for figure in figures), flush=True)
            worst = max(worst, added)
        for task in playing:
            assert task.cancel(), task.exception()
        assert "Traceback" not in host.bot.output, host.bot.output
    print(f"The longest added wait was {worst:.0f} ms, and the limit is {MAX_WAIT}.")
    return worst <= MAX_WAIT


if __name__ == "__main__":
    sys.exit(0 if asyncio.run(main()) else 1)
