"""What a card tells of, as values, so that a report of several cards can sum them up."""

from typing import Literal, NamedTuple, Self, TypeAlias

from rules.core.people import UserId
from rules.core.piece import Piece
from rules.map.layout import LastMove

Harm: TypeAlias = Literal["none", "suppressed", "hurt", "out"]


class Strike(NamedTuple):
    """An attack on a piece, and the worst that it did."""

    target: str  # its name
    owner: UserId | None
    harm: Harm

    @classmethod
    def on(cls, target: Piece, harm: Harm = "none") -> Self:
        return cls(target.name, target.owner, harm)


class NewRound(NamedTuple):
    """A round has begun."""

    number: int


Deed: TypeAlias = Strike | LastMove | NewRound
