from pathlib import Path

import pytest

SAMPLES = Path(__file__).parents[1] / "support" / "characters"


@pytest.fixture
async def bar(rpg):
    """Ann's Vale and Bob's Okoro, with the GM's Barkeep."""
    await rpg.play(
        f"""ann: /character import file:{SAMPLES / "hgu_character.json"}
        bob: /character import file:{SAMPLES / "fvtt-actor.json"}
        gm: /scene name:The bar
        gm: /add character name:Barkeep psy:1 skills:Human Perception 2"""
    )
    return rpg
