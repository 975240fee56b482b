"""Dice on the ladder, and the two kinds of hit: on figures, and on armor."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from rules.dice.ladder import LADDER, Success
from rules.dice.silhouette import Modifier
from rules.stargrunt.house_rules.section import StargruntRules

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


def harm(impact: int, armor: int, kill_multiple: int) -> HitEffect:
    return "kill" if impact > kill_multiple * armor else "wound" if impact > armor else "none"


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
    kill_multiple: int


@dataclass(frozen=True)
class Pierce:
    """A hit on armor: an impact die times the weapon's class, against an armor die times the armor's."""

    impact: Die
    weapon_class: int
    armor_class: int
    where: str
    multiple: int | None  # of the impact die, if that isn't the weapon's class
    armor_die: int
    major_multiple: int
    destroy_multiple: int

    @classmethod
    def of(cls, rules: StargruntRules, impact: Impact, armor_class: int, where: str) -> "Pierce":
        armor = rules.armor
        return cls(
            impact.die,
            impact.weapon_class,
            armor_class,
            where,
            impact.multiple,
            armor.die if armor_class else armor.class_0_die,
            armor.major_multiple,
            armor.destroy_multiple,
        )

    def impact_score(self, face: int, success: Success = "minor") -> int:
        return face * (self.multiple or self.weapon_class) * (self.major_multiple if success == "major" else 1)

    def armor_score(self, face: int) -> int:
        return face * max(1, self.armor_class)

    def hull_after(self, success: Success, impact_face: int, armor_face: int) -> Hull:
        return _HULL[harm(self.impact_score(impact_face, success), self.armor_score(armor_face), self.destroy_multiple)]


Hit: TypeAlias = HitDice | Pierce
