"""The parts of a vehicle's card: its speeds, blows, emissions, damage, and movement this round."""

from functools import cache
from typing import Annotated

from pydantic import Field, NonNegativeInt, ValidationInfo, field_validator

from rules.core.model import FrozenModel
from rules.heavy_gear.models.fighter import Amount, SpeedBand, System, Weapon
from rules.map.hexes import Facing


class Speed(FrozenModel):
    """Movement points in one mode."""

    combat: Amount = 0
    top: Amount = Field(0, validate_default=True, json_schema_extra={"limits": "combat"})

    @field_validator("top")
    @classmethod
    def _no_less_than_combat(cls, top: int, info: ValidationInfo) -> int:
        combat: int = info.data.get("combat", 0)
        return max(top, combat)


@cache
def blow(name: str, size: int, skill: str) -> Weapon:
    """A punch or a kick, whose damage goes by the vehicle's Size."""
    return Weapon(name=name, dm=size, skill=skill, ballistic=False)


class Emission(FrozenModel):
    """What an ECM or ECCM system is doing."""

    on: bool = False
    boost: NonNegativeInt | None = None
    kept_up: bool = False  # rolled or maintained this round

    @property
    def live(self) -> bool:
        return self.on or self.boost is not None


class Damage(FrozenModel):
    """What a vehicle has lost, counted from its card's values."""

    armor: NonNegativeInt = 0
    maneuver: NonNegativeInt = 0
    speed: NonNegativeInt = 0
    speed_halvings: Annotated[int, Field(ge=0, le=20)] = 0
    casualties: NonNegativeInt = 0
    shaken_rounds: NonNegativeInt = 0  # round ends until the crew has its action back
    sensors: NonNegativeInt = 0
    comms: NonNegativeInt = 0
    ecm: NonNegativeInt = 0
    eccm: NonNegativeInt = 0
    designator: NonNegativeInt = 0
    lost_systems: tuple[System, ...] = ()
    fire_control_lost: bool = False
    immobilised: bool = False
    disarmed: bool = False
    destroyed: bool = False

    def slowed(self, rated: int) -> int:
        """What is left of a speed."""
        return 0 if self.immobilised else max(0, rated - self.speed) >> self.speed_halvings


class Driving(FrozenModel):
    """A vehicle's movement on a map in this round."""

    spent: NonNegativeInt = 0  # points, at the map's own scale
    entered: NonNegativeInt = 0  # hexes
    band: SpeedBand = "stationary"  # that it has reached so far
    held_to: SpeedBand | None = None  # by an attack
    last_band: SpeedBand | None = None  # of the round before
    at_top: bool = False  # it began the round at top speed, and so has those points
    off_road: bool = False
    reversed: bool = False
    changed_mode: bool = False
    crashed: bool = False
    entry_facing: Facing | None = None  # as it entered its hex, if it has turned there since
    paid_to_turn: bool = False  # in that hex
