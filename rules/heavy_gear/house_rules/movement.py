"""The numbers of speed and of the ground."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from rules.core.model import FrozenModel
from rules.heavy_gear.house_rules.values import Count, Large, Percent, Positive, Signed, Small, require_rising

TerrainCost: TypeAlias = Positive | Literal["barred"]


class HexRules(FrozenModel):
    """A vehicle's hex."""

    metres: Annotated[int, Field(ge=10, le=100)]  # any more, and every hex of a map is a move to weigh
    holds: Annotated[int, Field(ge=30, le=999)]  # the largest vehicle must fit


class PaceRules(FrozenModel):
    """A character's paces."""

    sprint_metres: Annotated[int, Field(ge=1, le=100)]
    metres_per_point: Small
    sixths: dict[str, Annotated[int, Field(ge=1, le=6)]]
    attack: dict[str, Signed]
    defence: dict[str, Signed]
    concealment: dict[str, Signed]

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        require_rising(self.sixths.values(), "walk, jog and run")
        return self


class Motion(FrozenModel):
    """What having moved at least so many hexes does for a vehicle."""

    hexes: Count = 0  # the slowest row has none
    defence: Signed
    concealment: Signed


class Climb(FrozenModel):
    """What a change of level adds to a hex's cost."""

    up: Small
    down: Small


class DrivingRules(FrozenModel):
    """A vehicle's move on a map."""

    turn: Small
    hull_down: Small
    road_percent: Percent
    reverse_percent: Percent
    skid_threshold: Large
    character_rounds: Positive


class SpaceRules(FrozenModel):
    """Flying into a rock, which is a ram."""

    rock_size: Annotated[int, Field(ge=1, le=30)]
    rock_margin: Small
