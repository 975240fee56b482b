"""The numbers of detection and electronic warfare."""

from typing import Annotated

from pydantic import Field

from rules.core.model import FrozenModel
from rules.heavy_gear.house_rules.values import Count, Large, Positive, Small, Threshold


class DetectionRules(FrozenModel):
    """How well and how far eyes and sensors see."""

    day: Threshold
    night: Threshold
    sight_hexes: Large
    hexes_per_km: Large
    clear_hexes: Count
    range_penalty: Small
    emission_per_km: Small


class ConcealmentRules(FrozenModel):
    """What gives a target away to active sensors."""

    per_hex_moved: Small
    per_weapon_fired: Small


class ObscurementRules(FrozenModel):
    """What hides a target."""

    smoke: Small
    hull_down: Small
    terrain: dict[str, Small]
    wading: dict[str, Small]


class SmokeRules(FrozenModel):
    """Smoke launchers."""

    reach: Annotated[int, Field(ge=0, le=4)]
    radius: Annotated[int, Field(ge=0, le=4)]


class EcmRules(FrozenModel):
    """ECM and ECCM."""

    skill_bonus: Small
    boost_decay: Small
    dice_per_rating: Annotated[int, Field(ge=0, le=2)]


class CommsRules(FrozenModel):
    """Getting a message through."""

    automated: Threshold
    tries: Positive


class TagRules(FrozenModel):
    """Target designators."""

    threshold: Threshold
    bonus: Small
