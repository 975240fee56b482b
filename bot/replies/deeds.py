"""The attacks, moves, losses and scores behind a card, as data that a report of several cards can sum up."""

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
    missed: bool = False

    @classmethod
    def on(cls, target: Piece, harm: Harm | None = None) -> Self:
        """With no harm given, it is a miss."""
        return cls(target.name, target.owner, harm or "none", missed=harm is None)


class Move(NamedTuple):
    """A piece's move on a map, as far as it was seen."""

    name: str
    hexes: Sequence[Hex]
    arrives: bool = False  # it came to the last of them, even if nothing of its way there was seen


class Loss(NamedTuple):
    """A piece has gone out of action."""

    name: str


class Recap(NamedTuple):
    """A group's moves over again, as it finishes."""

    side: Side


class NewRound(NamedTuple):
    """A round has begun."""

    number: int


class Score(NamedTuple):
    """A side has won points."""

    words: str


class Replanned(NamedTuple):
    """A plan has been changed, or has stopped."""

    words: str


Deed: TypeAlias = Strike | Move | Loss | Recap | NewRound | Score | Replanned


def in_brief(deeds: Sequence[Deed]) -> list[list[str]]:
    """As the log keeps them: "move", "lost", "plan" or a strike's harm, and then its piece's name or its words."""
    brief = []
    for deed in deeds:
        match deed:
            case Strike(target, _, harm):
                brief.append([harm, target])
            case Move(name, hexes) if hexes[1:]:
                brief.append(["move", name])
            case Loss(name):
                brief.append(["lost", name])
            case Replanned(words):
                brief.append(["plan", words])
    return brief
