"""Reading Silhouette dice: the highest d6, and 1 more for each further six."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

MAX_POOL = 30
UNSKILLED_DICE = 2


class Modifier(NamedTuple):
    """A number added to a roll, and what it is for."""

    value: int
    reason: str


def read(faces: Sequence[int], *, unskilled: bool = False, rating: Sequence[int] = ()) -> int | None:
    """What the dice show before modifiers, or None for a fumble.

    `rating` dice come from equipment, and can't prevent a fumble.
    """
    if unskilled:
        return None if 1 in faces else min(faces) + rating.count(6)
    if max(faces) == 1:
        return None
    together = [*faces, *rating]
    return max(together) + max(0, together.count(6) - 1)


def total(natural: int | None, modifier: int) -> int:
    return 0 if natural is None else max(0, natural + modifier)


@lru_cache(maxsize=1024)  # the same few sums make up every roll
def nonzero(*modifiers: tuple[int, str]) -> tuple[Modifier, ...]:
    """Those that are 0 aren't worth naming."""
    return tuple(Modifier(int(value), reason) for value, reason in modifiers if value)


def net(modifiers: Sequence[Modifier]) -> int:
    return sum([modifier.value for modifier in modifiers])


@dataclass(frozen=True)
class Attempt:
    """A Silhouette roll before its dice are thrown."""

    level: int
    modifiers: tuple[Modifier, ...] = ()
    rating_dice: int = 0

    def plus(self, *modifiers: tuple[int, str]) -> "Attempt":
        added = nonzero(*modifiers)
        return Attempt(self.level, self.modifiers + added, self.rating_dice) if added else self


@dataclass(frozen=True, slots=True)
class Check:
    """A Silhouette roll with its working."""

    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...] = ()
    unskilled: bool = False
    rating: tuple[int, ...] = ()
    bought: int = 0  # how many of the dice were paid for

    @property
    def natural(self) -> int | None:
        return read(self.faces, unskilled=self.unskilled, rating=self.rating)

    @property
    def fumble(self) -> bool:
        return self.natural is None

    @property
    def total(self) -> int:
        return total(self.natural, net(self.modifiers))
