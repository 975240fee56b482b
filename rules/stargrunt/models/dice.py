"""Dice on the ladder, and the two kinds of hit: on figures, and on armor."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.ladder import LADDER, Success
from rules.dice.silhouette import Modifier

HitEffect: TypeAlias = Literal["none", "wound", "kill"]
Hull: TypeAlias = Literal["intact", "disabled", "destroyed"]

_HULL: dict[HitEffect, Hull] = {"none": "intact", "wound": "disabled", "kill": "destroyed"}


class Die(NamedTuple):
    """A die, and how it came to be its size."""

    purpose: str  # its label in the log
    source: str
    base: int
    shifts: tuple[Modifier, ...] = ()
    steps: int = 0  # the sum of its shifts

    @property
    def sides(self) -> int:
        return LADDER[max(0, min(LADDER.index(self.base) + self.steps, len(LADDER) - 1))] if self.steps else self.base

    @property
    def overflow(self) -> int:
        """Its steps past d12 or, if negative, below d4."""
        return LADDER.index(self.base) + self.steps - LADDER.index(self.sides)

    def shifted(self, steps: int, reason: str, *, when: bool = True) -> "Die":
        if not (when and steps):
            return self
        return Die(self.purpose, self.source, self.base, (*self.shifts, Modifier(steps, reason)), self.steps + steps)

    def open_to(self, opponent: "Die") -> "Die":
        """An open shift: each step that takes the opponent's die off the ladder moves this one the other way."""
        return self.shifted(-opponent.overflow, "open shift")


def harm(impact: int, armor: int) -> HitEffect:
    return "kill" if impact > 2 * armor else "wound" if impact > armor else "none"


class Impact(NamedTuple):
    """How hard a weapon hits."""

    die: Die
    weapon_class: int = 1
    multiple: int | None = None  # of the die against armor, if that isn't the weapon's class


@dataclass(frozen=True)
class HitDice:
    """A hit on figures: an impact die against body armor."""

    impact: Die
    armor: Die
    figures: int  # how many are fit, and so might be hurt


@dataclass(frozen=True)
class Pierce:
    """A hit on armor: an impact die times the weapon's class, against an armor die times the armor's."""

    impact: Die
    weapon_class: int
    armor_class: int
    where: str
    multiple: int | None = None  # of the impact die, if that isn't the weapon's class

    @property
    def armor_die(self) -> int:
        return 12 if self.armor_class else 6

    def impact_score(self, face: int, success: Success = "minor") -> int:
        return face * (self.multiple or self.weapon_class) * (2 if success == "major" else 1)

    def armor_score(self, face: int) -> int:
        return face * max(1, self.armor_class)

    def hull_after(self, success: Success, impact_face: int, armor_face: int) -> Hull:
        return _HULL[harm(self.impact_score(impact_face, success), self.armor_score(armor_face))]


Hit: TypeAlias = HitDice | Pierce
