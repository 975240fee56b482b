"""Weapons as they are fired: their dice, impact and range bands."""

from math import ceil
from typing import NamedTuple

from rules.stargrunt.models.dice import Die, Impact

MISSILE = "missile"


class Battery(NamedTuple):
    """One weapon, or several that fire as one."""

    name: str
    weapons: tuple[str, ...]  # of the unit's armament
    dice: tuple[Die, ...]  # thrown beside the quality die
    impact: Impact
    band: int  # inches

    @property
    def is_guided(self) -> bool:
        return self.weapons == (MISSILE,)


def impact(sides: int, weapon_class: int = 1, multiple: int | None = None) -> Impact:
    return Impact(Die("impact", "", sides), weapon_class, multiple)


def bands(inches: float, band: int) -> int:
    return max(1, ceil(inches / band))
