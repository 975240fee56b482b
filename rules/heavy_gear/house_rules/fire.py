"""The numbers of weapons and attacks."""

from typing import Annotated

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from rules.core.model import FrozenModel
from rules.heavy_gear.house_rules.values import Band, Count, Large, Percent, Positive, Signed, Small, Threshold


class RangeBand(FrozenModel):
    """Where a range band ends, and what it does to an attack."""

    reach: Annotated[int, Field(ge=1, le=32)]
    modifier: Signed


class PointBlank(FrozenModel):
    """The nearest range of all."""

    metres: Annotated[int, Field(ge=0, le=9)]  # less than any hex, so that a vehicle's is its own
    modifier: Signed


class AttackRules(FrozenModel):
    """What else goes into an attack."""

    against_infantry: Signed
    extra_action: Small
    snap_reach: Band


class DefenceRules(FrozenModel):
    """What giving up every action adds to a defence."""

    full: Small
    evasive: Small


class AimRules(FrozenModel):
    """A character's aiming."""

    per_round: Positive
    most: Positive


class BurstRules(FrozenModel):
    """The ammunition that a burst takes, and walking it onto more targets."""

    personal: Count
    vehicle: Count
    rockets: Annotated[int, Field(ge=1, le=4)]
    walk_metres: Large
    walk_penalty: Small


class BlastRules(FrozenModel):
    """Grenades and area weapons."""

    throw_threshold: Threshold
    stray_metres: Small
    fumble_hexes: Small
    near_miss_percent: Percent


class SaturationRules(FrozenModel):
    """Saturation fire."""

    reach: Band
    least_rof: Positive
    width: Count
    spread_width: Count
    spread_percent: Percent
    willpower: Threshold
    least_shots: Count
    rounds: Count
    least_rounds: Count
    rockets: Count
    least_rockets: Count
    vehicle_rof_percent: Percent


class WeaponValues(FrozenModel):
    """A stock weapon's numbers. The defaults are for those that its kind of weapon doesn't have."""

    damage: Large
    accuracy: Signed
    range: Large = 0
    rof: Small = 0
    ammo: Count | SkipJsonSchema[None] = None
    min_range: Large = 0
    radius: Annotated[int, Field(ge=1, le=99)] | SkipJsonSchema[None] = None
    area: Annotated[int, Field(ge=0, le=9)] | SkipJsonSchema[None] = None
