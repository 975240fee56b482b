"""Draws a scripted game as Discord would show it, with simcord's preview and Chromium.

python -m tests.docs.screenshot                                   redraws the README's picture
python -m tests.docs.screenshot GAME.txt OUT.png [WIDTH] [SEED]   draws every reply; a phone is 380 wide
"""

import asyncio
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from bot.cli.demo import SeededDiceSource
from bot.practice.script import Script
from bot.practice.table import PracticeTable
from tests.support.chromium import tab

PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
# A line that starts with a dot is played but not drawn.
GAME = """
.ann: /battle start scenario:patrol computer:rookie
.ann: /orders initiative:level first:them
.ann: [Take turn]
.ann: [Deploy for me]
ann: [Take turn]
.ann: /move piece:Cheetah to:F8
ann: /attack attacker:Cheetah target:Black Mamba
"""
SEED = "s"  # one with which the Black Mamba comes into range
COLUMN = 1000  # pixels, after which the game goes on in another


async def shots(game, width, seed):
    with tempfile.TemporaryDirectory() as folder:
        async with (
            PracticeTable.open(Path(folder) / "adjutant.db", SeededDiceSource(seed)) as table,
            tab(width, 3 * COLUMN) as browser,
        ):
            await table.bot.user.edit(username="Adjutant")
            script = Script(table)
            for line in game.splitlines():
                reply = await script.play(line.removeprefix("."))
                if reply and not line.startswith("."):
                    for png in await drawn(table, reply, browser):
                        yield Image.open(io.BytesIO(png))


async def drawn(table, reply, browser):
    """The reply's messages, as the person whom it answers sees them."""
    async with table.env.preview(table.channel("table"), viewers=[table.person(reply.to)], layout="channel") as preview:
        await browser.goto(preview.url)
        await browser.wait_for_function("() => window.simcordPreview?.ready")
        shown = [browser.locator(f'.channel-message[data-message-id="{message.id}"]') for message in reply.messages]
        return [await message.screenshot() for message in shown]


def in_columns(parts):
    width, places, left, top = max(part.width for part in parts), [], 0, 0
    for part in parts:
        if top and top + part.height > COLUMN:
            left, top = left + width, 0
        places.append((left, top))
        top += part.height
    height = max(top + part.height for part, (_, top) in zip(parts, places, strict=True))
    sheet = Image.new("RGB", (left + width, height), parts[0].getpixel((0, 0)))
    for part, place in zip(parts, places, strict=True):
        sheet.paste(part, place)
    return sheet


async def draw(game, picture, width, seed):
    sheet = in_columns([shot async for shot in shots(game, width, seed)])
    sheet.save(picture, optimize=True)


def main(script=None, picture=PICTURE, width=420, seed=SEED):
    asyncio.run(draw(Path(script).read_text(encoding="utf-8") if script else GAME, picture, int(width), seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
