"""The kinds of terrain. Each game says what they cost and hide."""

from enum import StrEnum

from rules.core.text import pick


class Terrain(StrEnum):
    """A kind of ground. Its value is its name in replies."""

    CLEAR = "clear"
    SCRUB = "scrub"
    ROUGH = "rough"
    SAND = "sand"
    WOODLAND = "woodland"
    JUNGLE = "jungle"
    SWAMP = "swamp"
    WATER = "water"
    DEEP_WATER = "deep water"
    URBAN = "urban"
    DENSE_URBAN = "dense urban"
    IMPASSABLE = "impassable"


# The one character that stands for each in a file.
BY_KEY = dict(zip(".crswjm~=udx", Terrain, strict=True))
KEYS = {terrain: key for key, terrain in BY_KEY.items()}
WATERS = frozenset({Terrain.WATER, Terrain.DEEP_WATER})


def parse_terrain(text: str) -> Terrain:
    """A terrain by its key, its name or the start of its name."""
    return BY_KEY.get(text.strip().lower()) or Terrain(pick(text, Terrain, "terrain"))
