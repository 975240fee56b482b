"""What a card tells of, as values, so that a report of several cards can sum them up."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self, TypeAlias

from rules.core.people import UserId
from rules.core.piece import Piece, Side
from rules.map.hexes import Hex

Harm: TypeAlias = Literal["none", "suppressed", "hurt", "out"]


class Strike(NamedTuple):
    """An attack on a piece, and the worst that it did."""

    target: str  # its name
    owner: UserId | None
    harm: Harm

    @classmethod
    def on(cls, target: Piece, harm: Harm = "none") -> Self:
        return cls(target.name, target.owner, harm)


class Move(NamedTuple):
    """A piece's move on a map, as far as it was seen."""

    name: str
    hexes: Sequence[Hex]


class Recap(NamedTuple):
    """A group's moves over again, as it finishes."""

    side: Side


class NewRound(NamedTuple):
    """A round has begun."""

    number: int


Deed: TypeAlias = Strike | Move | Recap | NewRound
