"""The spots in walls and doors that somebody has holed."""

from typing import Literal, TypeAlias

from rules.core.model import FrozenModel
from rules.core.text import fold_name
from rules.map.hexes import Hexside
from rules.stargrunt.house_rules.section import StargruntRules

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

    def armor(self, rules: StargruntRules) -> int:
        """Its class, with the holes that it has."""
        return max(0, rules.structures[self.structure] - self.small_holes * rules.breach.weakening)
