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
    DUST = "dust"
    DEBRIS = "debris"


# The one character that stands for each in a file.
BY_KEY = dict(zip(".crswjm~=udx:*", Terrain, strict=True))
KEYS = {terrain: key for key, terrain in BY_KEY.items()}
WATERS = frozenset({Terrain.WATER, Terrain.DEEP_WATER})
# What a map can hold. In space, clear is open space and impassable is a rock.
ON_THE_GROUND = tuple(terrain for terrain in Terrain if terrain not in (Terrain.DUST, Terrain.DEBRIS))
IN_SPACE = (Terrain.CLEAR, Terrain.DUST, Terrain.DEBRIS, Terrain.IMPASSABLE)
NAMES = {str(terrain): terrain for terrain in Terrain} | {"rocks": Terrain.IMPASSABLE, "open space": Terrain.CLEAR}


def parse_terrain(text: str) -> Terrain:
    """A terrain by its key, its name or the start of its name."""
    return BY_KEY.get(text.strip().lower()) or NAMES[pick(text, NAMES, "terrain")]
