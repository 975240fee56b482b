import pytest


@pytest.fixture
async def war(club):
    """Ann's squad Alpha faces Bob's squad Foe and his Tank, with no GM."""
    await club.play("""
        ann: /session start game:stargrunt
        ann: /add squad name:Alpha
        bob: /add squad name:Foe
        bob: /add afv name:Tank profile:Veteran tank
    """)
    return club
