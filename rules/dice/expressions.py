"""The kinds of dice expression that the notation parses to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from rules.core.text import signed
from rules.dice.silhouette import Modifier, net, nonzero


def _suffix(modifier: int) -> str:
    return signed(modifier) if modifier else ""


@dataclass(frozen=True, slots=True)
class Silhouette:
    """A Silhouette roll, as in 3+1."""

    level: int  # 0 is unskilled
    modifier: int = 0
    named: tuple[Modifier, ...] = ()  # the parts of `modifier` that were given a name

    def __str__(self) -> str:
        return f"Silhouette {self.level}{_suffix(self.modifier)}"


@dataclass(frozen=True, slots=True)
class Named:
    """A skill or attribute of the roller's character, perhaps followed by a specialization and a label."""

    words: str
    modifier: int = 0
    named: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return f"{self.words}{_suffix(self.modifier)}"


@dataclass(frozen=True, slots=True)
class Term:
    """The dice of one size in a sum, as in 4d6kh3."""

    number: int
    sides: int
    sign: int = 1
    keep: int | None = None
    lowest: bool = False  # keep the lowest dice instead of the highest
    times: int = 1
    explodes: bool = False  # a die that shows its highest face is thrown again, and added

    def split(self, faces: Sequence[int]) -> tuple[Sequence[int], Sequence[int]]:
        """The faces that count, and those that are dropped."""
        if self.keep is None:
            return faces, ()
        ranked = sorted(faces, reverse=not self.lowest)
        return ranked[: self.keep], ranked[self.keep :]

    def value(self, faces: Sequence[int]) -> int:
        return self.sign * self.times * sum(self.split(faces)[0])

    def __str__(self) -> str:
        kept = "" if self.keep is None else f"k{'l' if self.lowest else 'h'}{self.keep}"
        dice = f"{self.number if self.number > 1 else ''}d{self.sides}{kept}{'!' if self.explodes else ''}"
        return f"{'−' if self.sign < 0 else '+'}{dice}{f'×{self.times}' if self.times > 1 else ''}"


@dataclass(frozen=True, slots=True)
class Sum:
    """An ordinary roll, as in 2d8+1d4-1. Any brackets have been multiplied out."""

    terms: tuple[Term, ...]
    modifier: int = 0
    named: tuple[Modifier, ...] = ()

    def __str__(self) -> str:
        return "".join(map(str, self.terms)).removeprefix("+") + _suffix(self.modifier)


@dataclass(frozen=True, slots=True)
class Pool:
    """Stargrunt dice, each read by itself."""

    sides: tuple[int, ...]

    def __str__(self) -> str:
        return " ".join(f"d{sides}" for sides in self.sides)


@dataclass(frozen=True, slots=True)
class Threshold:
    """A fixed number to beat."""

    value: int

    def __str__(self) -> str:
        return str(self.value)


Expression: TypeAlias = Silhouette | Named | Sum | Pool


@dataclass(frozen=True, slots=True)
class Reading:
    """A Pool always has something against it: a one-die Pool or a Threshold."""

    roll: Expression
    against: Expression | Threshold | None = None
    label: str = ""


def modifiers_of(expression: Silhouette | Named | Sum) -> tuple[Modifier, ...]:
    """Its named modifiers, then the rest as one."""
    return (*expression.named, *nonzero((expression.modifier - net(expression.named), "")))
