"""The house-rule keys of movement, terrain and spotting."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.model import FrozenModel
from rules.stargrunt.house_rules.values import AssaultGround, Cost, Distance, Multiple, Shift


class SpottingRules(FrozenModel):
    """Hidden units."""

    band: Distance
    in_position: Shift
    dummy_range: Annotated[int, Field(ge=1, le=12)]


class MovementRules(FrozenModel):
    """Moves, and the distances that go with them."""

    combat_multiple: Annotated[int, Field(ge=1, le=4)]
    travel_multiple: Annotated[int, Field(ge=1, le=4)]
    laden: Annotated[int, Field(ge=-4, le=0)]
    road: Cost
    afloat: Cost
    afloat_low_mobility: Cost
    boarding: Distance
    fall_back: Distance
    rout_moves: Multiple
    surrender: Distance


class TerrainRow(FrozenModel):
    """What a terrain does, apart from slowing a unit."""

    cover: Literal["none", "soft", "hard"]
    blocks: Literal["nothing", "woods", "buildings"]
    assault: AssaultGround


Costs: TypeAlias = dict[str, Literal[1, 2, 3, 4, 5, 6, "barred"]]
