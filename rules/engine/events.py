"""Events."""

from dataclasses import dataclass

from rules.core.piece import Piece, PieceId


@dataclass(frozen=True)
class Assumed:
    """A value that nobody gave, in words that "assumed" can follow."""

    what: str


@dataclass(frozen=True)
class Reminder:
    """Advice that changes nothing, so a replay may give it differently."""

    text: str
    about: PieceId | None = None  # it isn't given if the same action puts that piece out of action


@dataclass(frozen=True)
class Revealed:
    """A hidden piece has come into view."""

    piece: Piece
