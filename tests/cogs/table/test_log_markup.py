"""/log show prints no markup that Discord would leave raw."""

import re

import pytest

from bot.cli.demo import GAMES
from bot.practice.script import Script

BATTLE = """
gm: /battle start scenario:duel computer:rookie
gm: /orders initiative:level first:me
gm: /turn
gm: [Done]
gm: /log note text:-# a *b* `c`"""
FORMATTING = re.compile(r"^(?:###|-#) |`[^`]+`|(\*\*|\*|~~)(?=\S)(.+?)(?<=\S)\1")
RAW = re.compile(r"[*`\x00-\x09\x0b-\x1f]|~~|-#|###")


def as_shown(line):
    """The line once Discord has taken its formatting, less the characters that were escaped and people's own words."""
    line = re.sub(r"\\.|“.*?”", "_", line)
    while (plainer := FORMATTING.sub(lambda found: found[2] or "_", line)) != line:
        line = plainer
    return line


async def whole_log(club, **options):
    pages = [await club.slash("gm", "log show", **options)]
    while "Older" in pages[-1].controls:
        pages.append(await club.press("gm", "Older"))
    return [line for page in pages for line in page.text.split("\n")]


async def assert_no_raw_markup(club):
    for full in (False, True):
        lines = await whole_log(club, full=full)
        assert len(lines) > 10
        assert [line for line in lines if RAW.search(as_shown(line))] == []


async def test_a_battle_s_log_has_entries_of_small_print_alone(club):
    await club.play(BATTLE)
    await assert_no_raw_markup(club)


@pytest.mark.parametrize("game", sorted(GAMES.glob("*.txt")), ids=lambda path: path.stem)
async def test_the_logs_of_the_demos(club, game):
    script = Script(club)
    for line in game.read_text(encoding="utf-8").splitlines():
        await script.play(line)
    await assert_no_raw_markup(club)
