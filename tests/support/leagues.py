"""A league at the practice table, as its members see it."""

import csv
import io

from bot.practice.script import PAUSE
from tests.upgrades.orders import give_order


class Season:
    """Gm organises it in #table, and plays only if named."""

    def __init__(self, club):
        self.club = club

    @classmethod
    async def start(cls, club, *players, **options):
        options = options if options.get("campaign") or "points" in options else {"scenario": "duel"} | options
        await club.slash("gm", "league new", name="Winter", **options)
        for who in players:
            await club.slash(who, "league join")
        await club.slash("gm", "league start")
        await club.wait(PAUSE)
        return cls(club)

    async def threads(self):
        """The names by which the club knows them, oldest first."""
        await self.club.wait(PAUSE)
        opened = [it for it in self.club.channel("table").threads if not it.name.startswith("table")]
        self.club.channels |= {f"game {number}": thread for number, thread in enumerate(opened, 1)}
        return [f"game {number}" for number in range(1, len(opened) + 1)]

    async def running(self):
        """The players of each battle that is being fought, in the order of their sides, by its thread."""
        battles = {where: (await self.club.state(where)).battle for where in await self.threads()}
        return {
            where: [self._called(force.players[0]) for force in battle.forces.values()]
            for where, battle in battles.items()
            if battle
        }

    async def thread_of(self, who):
        return next(where for where, players in (await self.running()).items() if who in players)

    async def confirm(self, who, command, where="table", **options):
        """Give a command, and press the one button with which it asks."""
        asked = await self.club.slash(who, command, where=where, **options)
        [label] = asked.controls
        reply = await self.club.press(who, label, on=asked)
        await self.club.wait(PAUSE)
        return reply

    async def concede(self, who):
        return await self.confirm(who, "battle concede", await self.thread_of(who))

    async def fight(self, where, level="rookie"):
        """Its players play as the computer would, to the end."""
        while (await self.club.state(where)).battle:
            await give_order(self.club.bot.service, str(self.club.channel(where).id), level)
        await self.club.wait(PAUSE)

    async def table(self):
        """Each row of the export, in order, as in {"Ann": "2 1 0 1 3"}."""
        [content] = (await self.club.slash("eve", "league export")).files.values()
        heading, *rows = csv.reader(io.StringIO(content.decode()))
        assert heading == ["player", "played", "won", "drawn", "lost", "points"]
        return {name: " ".join(numbers) for name, *numbers in rows}

    def said(self, where="table"):
        return "\n".join(self.club.posts(where))

    def _called(self, user):
        return self.club.name(user).lower() if user.isdecimal() else "computer"
