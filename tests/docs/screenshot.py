"""Draws docs/screenshot.png with simcord's preview: python -m tests.docs.screenshot"""

import asyncio
import io
import shutil
import tempfile
from functools import partialmethod
from pathlib import Path

from PIL import Image
from playwright.async_api import BrowserType

from bot.cli.demo import SeededDiceSource
from bot.practice.script import Script
from bot.practice.table import PracticeTable

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
SET_UP = [
    "gm: /session start",
    "ann: /add character name:Vale profile:Sergeant agi:1",
    "gm: /add character name:Sentry profile:Sergeant",
    "gm: /combat start",
    "gm: /chip award player:ann",
]
SHOWN = ["ann: /attack target:Sentry range:90 burst:True location:left leg", "ann: [Re-roll a die]"]
SEED = "j"  # one with which the attack misses and its re-roll wounds


async def main():
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    with tempfile.TemporaryDirectory() as folder:
        async with PracticeTable.open(Path(folder) / "adjutant.db", SeededDiceSource(SEED)) as table:
            table.env.backend.bot_user.name = "Adjutant"
            script = Script(table)
            replies = [await script.play(line) for line in SET_UP + SHOWN][-len(SHOWN) :]
            async with table.env.preview(table.channel("table"), viewers=[table.person("ann")], width=720) as preview:
                shots = [await preview.screenshot(target=r.messages[-1], allow_incomplete=True) for r in replies]
    parts = [Image.open(io.BytesIO(shot.png)) for shot in shots]
    picture, top = Image.new("RGB", (parts[0].width, sum(part.height for part in parts))), 0
    for part in parts:
        picture.paste(part, (0, top))
        top += part.height
    picture.save(PICTURE, optimize=True)


if __name__ == "__main__":
    asyncio.run(main())
