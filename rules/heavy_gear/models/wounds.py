"""A character's wounds."""

from typing import Literal, Self, TypeAlias, get_args

from pydantic import NonNegativeFloat, NonNegativeInt, ValidationInfo, field_validator

from rules.core.model import FrozenModel
from rules.heavy_gear.models.fighter import Limb

Wound: TypeAlias = Literal["none", "flesh", "deep", "death"]
Severity: TypeAlias = Literal["flesh", "deep"]
LimbState: TypeAlias = Literal["sound", "hurt", "useless", "severed"]

LIMBS: tuple[Limb, ...] = get_args(Limb)
_CARRIED_BY = {"hand": "arm", "foot": "leg"}


class Wounds(FrozenModel):
    """A character's wounds, and the state of each limb."""

    flesh: NonNegativeInt = 0
    deep: NonNegativeInt = 0
    unconscious: bool = False
    dead: bool = False
    left_arm: LimbState = "sound"
    right_arm: LimbState = "sound"
    left_leg: LimbState = "sound"
    right_leg: LimbState = "sound"
    left_hand: LimbState = "sound"
    right_hand: LimbState = "sound"
    left_foot: LimbState = "sound"
    right_foot: LimbState = "sound"
    stable_flesh: NonNegativeInt = 0
    stable_deep: NonNegativeInt = 0
    tried_flesh: NonNegativeInt = 0  # those on which first aid has failed within the hour
    tried_deep: NonNegativeInt = 0
    flesh_healing: NonNegativeFloat = 0  # in half days of rest
    deep_healing: NonNegativeFloat = 0
    untended_hours: NonNegativeInt = 0  # since the last daily test for wounds that aren't stable

    @field_validator("stable_flesh", "stable_deep", "tried_flesh", "tried_deep")
    @classmethod
    def _no_more_than_there_are(cls, count: int, info: ValidationInfo) -> int:
        return min(count, int(info.data.get(str(info.field_name).partition("_")[2], count)))

    def unstable(self, severity: Severity) -> int:
        return self.flesh - self.stable_flesh if severity == "flesh" else self.deep - self.stable_deep

    @property
    def penalty(self) -> int:
        return self.flesh + 2 * self.deep

    @property
    def lame(self) -> bool:
        return self.useless("left foot") or self.useless("right foot")

    def limb(self, limb: str) -> LimbState:
        state: LimbState = getattr(self, limb.replace(" ", "_"))
        return state

    def with_limb(self, limb: str, state: LimbState) -> Self:
        return self.but(**{limb.replace(" ", "_"): state})

    def useless(self, location: str) -> bool:
        """A useless arm takes its hand with it, and a leg its foot."""
        if location not in LIMBS:
            return False
        side, part = location.split()
        states = {self.limb(location), self.limb(f"{side} {_CARRIED_BY.get(part, part)}")}
        return bool(states & {"useless", "severed"})
