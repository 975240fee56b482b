"""The spots in walls and doors that somebody has holed."""

from typing import Literal, TypeAlias

from rules.core.model import FrozenModel
from rules.core.text import fold_name
from rules.map.hexes import Hexside
from rules.stargrunt.models.unit import TABLES

Structure: TypeAlias = Literal["timber", "plain door", "brick", "armored door", "concrete", "heavy door", "bunker"]


class Spot(FrozenModel):
    """One place in a structure, and how far it has been holed."""

    structure: Structure
    name: str = ""
    small_holes: int = 0
    open: bool = False
    wall: Hexside | None = None  # where it is on the map

    @property
    def key(self) -> str:
        return f"{self.structure}:{fold_name(self.name)}"

    @property
    def unholed_armor(self) -> int:
        return int(TABLES["structures"][self.structure])

    @property
    def armor(self) -> int:
        return max(0, self.unholed_armor - self.small_holes)
