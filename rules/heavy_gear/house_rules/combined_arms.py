"""The numbers of infantry, rams and fire support."""

from typing import Annotated

from pydantic import Field

from rules.core.model import FrozenModel
from rules.heavy_gear.house_rules.fire import WeaponValues
from rules.heavy_gear.house_rules.values import Large, Positive, Signed, Small, Threshold


class MassedFire(FrozenModel):
    """The ROF that so many weapons of a kind add."""

    two: Small
    four: Small
    eight: Small

    def rof(self, alike: int) -> int:
        return self.eight if alike >= 8 else self.four if alike >= 4 else self.two if alike >= 2 else 0


class InfantryRules(FrozenModel):
    """A squad of infantry."""

    mp: Positive
    dearest_hex: Positive
    targets: Positive
    size: Positive
    stealth: Small
    heavy_flak: Signed
    unhindered_level: Positive
    stamina: dict[str, Positive]
    armor: dict[str, Small]
    massed: MassedFire
    weapons: dict[str, WeaponValues]


class RamRules(FrozenModel):
    """Collisions."""

    least_speed: Small
    character_size: Small


class _Barrage(FrozenModel):
    gunnery: Positive
    damage: Large
    area: Annotated[int, Field(ge=0, le=4)]


class ArtilleryRules(_Barrage):
    """A mission of off-board artillery."""

    delay: Annotated[int, Field(ge=0, le=5)]
    threshold: Threshold
    scatter: Annotated[int, Field(ge=0, le=4)]


class AirStrikeRules(_Barrage):
    """An air strike."""

    bonus: Signed
