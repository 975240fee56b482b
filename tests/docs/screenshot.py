"""Draws a scripted game as Discord would show it, with simcord's preview and Chromium.

python -m tests.docs.screenshot                                   redraws the README's picture
python -m tests.docs.screenshot GAME.txt OUT.png [WIDTH] [SEED]   draws every reply and form; a phone is 380 wide
"""

import asyncio
import io
import sys
import tempfile
from functools import partialmethod
from pathlib import Path

from PIL import Image
from playwright.async_api import BrowserType

from bot.cli.demo import SeededDiceSource
from bot.practice.browser import page
from bot.practice.script import Script
from bot.practice.table import PracticeTable
from tests.support.chromium import CHROMIUM, FLAGS

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
# A line that starts with a dot is played but not drawn.
GAME = """
.gm: /session start
.ann: /add character name:Vale profile:Sergeant agi:1
.gm: /add character name:Sentry profile:Sergeant
.gm: /combat start
.gm: /chip award player:ann
ann: /attack target:Sentry range:90 burst:True location:left leg
ann: [Re-roll a die]
"""
SEED = "j"  # one with which the attack misses and its re-roll wounds
COLUMN = 1500  # pixels, after which the game goes on in another


async def shots(game, width, seed):
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=CHROMIUM, args=FLAGS)
    with tempfile.TemporaryDirectory() as folder:
        async with PracticeTable.open(Path(folder) / "adjutant.db", SeededDiceSource(seed)) as table:
            script = Script(table)
            for line in game.splitlines():
                reply = await script.play(line.removeprefix("."))
                if reply is None or line.startswith("."):
                    continue
                async with page(table) as preview:
                    for target in [reply.result] if reply.form else reply.messages:
                        view = {"viewer": table.person(reply.to), "viewport": (width, COLUMN), "layout": "message"}
                        shot = await preview.screenshot(target=target, allow_incomplete=True, **view)
                        yield Image.open(io.BytesIO(shot.png))


def in_columns(parts):
    width, places, left, top = max(part.width for part in parts), [], 0, 0
    for part in parts:
        if top + part.height > COLUMN:
            left, top = left + width, 0
        places.append((left, top))
        top += part.height
    height = max(top + part.height for part, (_, top) in zip(parts, places, strict=True))
    sheet = Image.new("RGB", (left + width, height), parts[0].getpixel((0, 0)))
    for part, place in zip(parts, places, strict=True):
        sheet.paste(part, place)
    return sheet


async def draw(game, picture, width, seed):
    in_columns([shot async for shot in shots(game, width, seed)]).save(picture, optimize=True)


def main(script=None, picture=PICTURE, width=720, seed=SEED):
    asyncio.run(draw(Path(script).read_text(encoding="utf-8") if script else GAME, picture, int(width), seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
