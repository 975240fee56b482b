"""The numbers of wounds, healing and damage to vehicles."""

from typing import Annotated, Self, TypeAlias

from pydantic import Field, model_validator

from rules.core.model import FrozenModel
from rules.heavy_gear.house_rules.values import Count, Percent, Positive, Signed, Small, Threshold, require_rising

_Wounds: TypeAlias = Annotated[int, Field(ge=1, le=2)]  # a limb is sound, hurt or useless, so it can count no more


class WoundRules(FrozenModel):
    """The damage that wounds a character, and the tests that follow."""

    flesh_percent: Count
    deep_percent: Count
    death_percent: Count
    head_percent: Annotated[int, Field(ge=1, le=100)]
    knockdown: Signed
    knockout: Threshold

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        require_rising((self.flesh_percent, self.deep_percent, self.death_percent), "flesh, deep and death")
        return self


class LimbRules(FrozenModel):
    """How many wounds of each kind make a limb useless."""

    flesh: _Wounds
    deep: _Wounds


class HealingRules(FrozenModel):
    """What time does to wounds."""

    worsening: Threshold
    flesh_days: Count
    deep_days: Count
    active_percent: Percent


class VehicleDamageRules(FrozenModel):
    """What a hit does to a vehicle."""

    scale: Annotated[int, Field(ge=1, le=100)]
    heavy: Positive
    overkill: Positive
    light_armor_lost: Small
    heavy_armor_lost: Small
    no_fire_control: Signed
    crew_hit_percent: Percent
    structure_hit_percent: Percent
    maneuver_lost: Small

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        require_rising((self.heavy, self.overkill), "heavy and overkill")
        return self

    def thresholds(self, armor: int) -> tuple[int, int, int]:
        """The least Light, Heavy and Overkill damage."""
        return armor, self.heavy * armor, self.overkill * armor
