"""Small battles through the real commands."""

import re

from tests.support.battles import mission_text, scenario_text
from tests.support.missions import RIDGE

DAY = 24 * 60 * 60
CLOSE = ("North Hunter E1 S", "South Jäger E8 N")


async def begin(club, *pieces, north_first=True, **keys):
    await club.slash("ann", "battle start", file=("test.toml", scenario_text(*pieces or CLOSE, **keys)))
    await club.play("bob: [Join]")
    if north_first:
        await club.play("ann: /orders initiative:level first:me\nbob: /orders initiative:level first:them")


def pinged(club, since=0):
    found = (user for post in club.posts("table")[since:] for user in re.findall(r"<@(\d+)>", post))
    return [club.name(user) for user in found]


FACING = ("North Hunter E3 S", "South Jäger E6 N")
WALLED = "\n".join(["........."] * 4 + ["xxxxxxxxx"] + ["........."] * 4)


async def fight(club, north="ann", *pieces, **keys):
    """North's Hunter is to act."""
    await club.slash(north, "battle start", file=("test.toml", scenario_text(*pieces or FACING, **keys)))
    await club.play(f"""
        bob: [Join]
        {north}: /orders initiative:level first:me
        bob: /orders initiative:level first:them""")


async def start(club, *tables, **keys):
    """Ann plays North, and Bob South. It returns what was said."""
    file = "mission.toml", mission_text(*tables, **{"terrain": RIDGE, "rounds": 3} | keys)
    return [await club.slash("ann", "battle start", file=file, side="North"), await club.play("bob: [Join]")]
