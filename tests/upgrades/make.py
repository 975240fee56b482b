"""Keep a populated database of this version for all later ones to open: python -m tests.upgrades.make [NAME]"""

import asyncio
import gzip
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

from bot.cli.demo import GAMES, SeededDiceSource
from bot.practice.script import Script
from bot.store import servers
from bot.store.backup import back_up
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.waiting import awaited
from tests.conftest import Club
from tests.support.battles import scenario_text
from tests.support.leagues import Season
from tests.support.tapper import Tapper
from tests.upgrades.orders import give_order

PROJECT = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
LOOSE_ENDS = """
gm: /session start title:Loose ends
ann: /session join
gm: /log channel channel:chronicle
gm: /board
gm: /chip award player:ann count:3 reason:A fine speech
gm: /add character name:Lurker profile:Soldier hidden:true
ann: /add character name:Vale profile:Sergeant
ann: /roll dice:3+1 label:Snap shot
ann: [Re-roll a die]
ann: /roll dice:2 hidden:true
ann: /chip spend use:story note:The bridge holds
gm: /attack attacker:Soldier target:Vale
gm: /privacy purge
"""
BATTLE = """
ann: /battle start scenario:patrol opponent:bob
bob: [Accept]
ann: /combat next
bob: /combat next
ann: /orders fire:ask initiative:level first:me
bob: /orders defend:free initiative:level first:them
ann: [Take turn]
ann: [Move to…]
bob: /cp spend use:early piece:Iguana
"""
CAMPAIGN = """
gm: /session start title:Campaign
ann: /session join
ann: /add character name:Vale profile:Sergeant
ann: /character save piece:Vale
gm: /add character name:Barkeep
gm: /scene name:Desert
gm: /add vehicle name:Hunter hidden:true
"""
LEAGUES = {
    "league-joining": "gm: /league new name:Autumn format:swiss\nann: /league join\nann: /league standings",
    "league-ladder": """gm: /league new name:Ladder format:ladder scenario:duel
        ann: /league join
        bob: /league join
        gm: /league start
        ann: /league challenge player:bob""",
    "league-campaign": """gm: /league new name:Winter campaign:true points:1000
        ann: /league join
        gm: /league join
        bob: /league join
        cat: /league join
        gm: /league start""",
}
SQUADS = scenario_text(*["North Regular_command_squad", "South Regular_command_squad"] * 4, game="stargrunt", rounds=8)
SOLDIERS = scenario_text(*["North Soldier", "South Soldier"] * 3, game="rpg", rounds=8, settings='{ chips = "on" }')
SCENARIOS = {  # one of each game, with how its people play: only the random player dashes into reaction fire
    "gears": ({"scenario": "patrol"}, "rookie"),
    "squads": ({"file": ("squads.toml", SQUADS)}, "random"),
    "soldiers": ({"file": ("soldiers.toml", SOLDIERS)}, "rookie"),
}
OPPONENTS = {"person": {"opponent": "bob"}, "computer": {"computer": "rookie"}}
HOUR = 3600


def is_deploying(table):
    return table.battle.stage == "deploying"


def is_in_mid_round(table):
    """Whether the round has stopped for an answer, such as a defence. Where none comes up, round 4 will do."""
    return table.turns.done and (table.round == 4 or not isinstance(awaited(table)[0], KeptActivation))


class Rooms(Club):
    """Each script gets a channel of its own."""

    room = "table"

    def channel(self, name):
        return super().channel(self.room if name == "table" else name)

    async def populate(self):
        """Every shipped game, played to its end and again to just before it, and tables with things pending."""
        scripts = {"loose-ends": LOOSE_ENDS, "battle": BATTLE}
        for game in sorted(GAMES.glob("*.txt")):
            scripts[game.stem] = game.read_text(encoding="utf-8")
            scripts[f"{game.stem}-unfinished"] = scripts[game.stem].rpartition("/session end")[0]
        for self.room, text in scripts.items():
            script = Script(self)
            for line in text.splitlines():
                await script.play(line)
        return list(scripts)

    async def populate_battles(self):
        """A battle of each game at each stage, against a person and against the computer, and one that is over."""
        for name, (scenario, level) in SCENARIOS.items():
            self.room = f"{name}-offered"
            await self.slash("ann", "battle start", **scenario, opponent="bob")
            for reached, (against, opponent) in product([is_deploying, is_in_mid_round], OPPONENTS.items()):
                self.room = f"{name}-{reached.__name__}-{against}"
                await self.slash("ann", "battle start", **scenario, **opponent)
                if against == "person":
                    await self.play("bob: [Accept]\nbob: /orders fire:ask defend:ask")
                await self.play("ann: /orders fire:ask defend:ask")
                await self.play_until(reached, level)
        self.room = "finished"
        await self.play("ann: /battle start scenario:duel computer:rookie")
        await Tapper(self, self.room, restarts=0).finish()

    async def populate_campaign(self):
        self.room = "bar"
        await self.play(CAMPAIGN)
        linked = await self.slash("gm", "session link", where="radio", channel="bar")
        assert self.bot.service.links, linked.text

    async def populate_leagues(self):
        """One yet to start, a ladder with a challenge open, and a campaign with a refit and a ruling waiting."""
        for self.room, lines in LEAGUES.items():
            await self.play(lines)
        season = Season(self)
        await season.fight(await season.thread_of("ann"))
        await self.play("gm: /league result player:gm outcome:win")

    async def play_until(self, reached, level):
        table_id = str(self.channel("table").id)
        while not reached(await self.state()):
            await give_order(self.bot.service, table_id, level)


async def main(name=PROJECT["version"]):
    fixture = Path(__file__).with_name(f"{name}.db.gz")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "adjutant.db")
        async with Rooms.open(path, SeededDiceSource("upgrades")) as rooms:
            await rooms.populate_battles()
            await rooms.wait(25 * HOUR)  # for a first reminder
            await rooms.populate()
            await rooms.populate_campaign()
            await rooms.populate_leagues()
            await rooms.bot.service.database.write([servers.present(str(rooms.guild.id))])
        back_up(path, copy := path.with_name("copy.db"))
        fixture.write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    print(f"Wrote {fixture.name}. Once that version is released, it must never change.")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
