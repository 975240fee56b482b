"""The things that a unit can do, and the states that bar them."""

from typing import Literal, NamedTuple, TypeAlias

Deed: TypeAlias = Literal["move", "fire", "breach", "assault", "overrun", "dig in", "spot", "call fire"]

STANDING_DEEDS: tuple[Deed, ...] = ("dig in", "spot", "call fire")
LOST_NERVE: dict[str, tuple[Deed, ...]] = {
    "Broken": ("assault", "overrun"),
    "Routed": ("fire", "breach", "assault", "overrun"),
}


class Hindrance(NamedTuple):
    """A state that bars some deeds, and its cure."""

    state: str  # follows "while"
    bars: tuple[Deed, ...]
    way_out: str
