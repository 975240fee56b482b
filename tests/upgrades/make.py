"""Keep a populated database of this version for all later ones to open: python -m tests.upgrades.make"""

import asyncio
import gzip
import tempfile
import tomllib
from pathlib import Path

from bot.cli.demo import GAMES, SeededDiceSource
from bot.practice.script import Script
from bot.practice.table import PracticeTable
from bot.store import servers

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


class Rooms(PracticeTable):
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


async def main():
    fixture = Path(__file__).with_name(f"{PROJECT['version']}.db.gz")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "adjutant.db")
        async with Rooms.open(path, SeededDiceSource("upgrades")) as rooms:
            await rooms.populate()
            await rooms.bot.service.database.write([servers.present(str(rooms.guild.id))])
        fixture.write_bytes(gzip.compress(path.read_bytes(), mtime=0))
    print(f"Wrote {fixture.name}. Once that version is released, it must never change.")


if __name__ == "__main__":
    asyncio.run(main())
