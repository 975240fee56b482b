"""Dice on the ladder, their shifts, and the opposed roll behind every attack."""

from dataclasses import dataclass, replace
from typing import Self

from rules.dice.ladder import LADDER, Success, success
from rules.dice.silhouette import Modifier, net
from rules.engine.context import ActionContext
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.unit import Unit


@dataclass(frozen=True)
class Die:
    """A die, and how it came to be its size."""

    purpose: str  # its label in the log
    source: str
    base: int
    shifts: tuple[Modifier, ...] = ()

    @property
    def sides(self) -> int:
        return LADDER[self._rung - self.overflow]

    @property
    def overflow(self) -> int:
        """Its steps past d12 or, if negative, below d4."""
        return self._rung - max(0, min(self._rung, len(LADDER) - 1))

    @property
    def _rung(self) -> int:
        return LADDER.index(self.base) + net(self.shifts)

    def shifted(self, steps: int, reason: str, *, when: bool = True) -> Self:
        return replace(self, shifts=(*self.shifts, Modifier(steps, reason))) if when and steps else self

    def open_to(self, opponent: "Die") -> Self:
        """An open shift: each step that takes the opponent's die off the ladder moves this one the other way."""
        return self.shifted(-opponent.overflow, "open shift")


def quality_die(unit: Unit, purpose: str = "quality") -> Die:
    return Die(purpose, unit.quality, unit.quality_die)


def size_die(afv: Afv, purpose: str = "size") -> Die:
    return Die(purpose, f"size {afv.size}", afv.size_die)


@dataclass(frozen=True)
class Contest:
    """Each of the attacker's dice must beat the same one roll."""

    dice: tuple[Die, ...]
    against: Die


@dataclass(frozen=True)
class Contested:
    """A contest, with its dice."""

    contest: Contest
    faces: tuple[int, ...]
    against: int

    @property
    def success(self) -> Success:
        return success(self.faces, self.against)


def oppose(ctx: ActionContext, contest: Contest, attacker: Unit, defender: Unit | None) -> Contested:
    faces = tuple(ctx.die(die.purpose, die.sides, piece=attacker) for die in contest.dice)
    return Contested(contest, faces, ctx.die(contest.against.purpose, contest.against.sides, piece=defender))
