import pytest

from tests.support.ridge_battle import RIDGE


@pytest.fixture
async def ridge(club):
    """A ridge in row 4 parts Ann's Hunter from Bob's Iguana, which he has renamed out of her sight."""
    await club.play("gm: /session start game:tactical role:gm\nann: /session join\nbob: /session join")
    await club.slash("gm", "map import", file=("ridge.toml", RIDGE))
    await club.play("""
        gm: /settings name:fog value:on
        ann: /add vehicle name:Hunter side:North
        bob: /add vehicle name:Iguana side:South
        ann: /map place piece:Hunter hex:A2 facing:S
        bob: /map place piece:Iguana hex:A7 facing:N
        bob: /edit piece:Iguana field:name value:Zebulon""")
    return club
