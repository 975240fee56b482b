"""Events: the result of an action, and whatever else happens in it. Each says who may be told of it under fog."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Generic, NamedTuple, Self, TypeAlias

from rules.core.piece import Piece, PieceId
from rules.engine.models.state import P
from rules.engine.view import TableView

Mentions: TypeAlias = Iterable[Piece | PieceId | None]


class Audience(NamedTuple):
    """Those who are to be told of an action under fog."""

    view: TableView
    known: Set[PieceId]  # the pieces in their view, and any that they saw until this action
    unknown: Set[PieceId]
    informed: bool  # they know every piece that the action involves


class Event:
    """Something that has happened. Under fog it is private: only the GM hears of it, until the battle is over."""

    def told_to(self, audience: Audience) -> "Event | None":
        """What the audience is told of it, if anything."""
        return None

    @property
    def culprit(self) -> PieceId | None:
        """The piece that gets the credit for harm which it did without rolling."""
        return None


class Public(Event):
    """An event that everybody is told of."""

    def told_to(self, audience: Audience) -> Self:
        return self


class InSight(Event, ABC):
    """An event for those who know every piece that it names. If it names none, the action's pieces count."""

    @abstractmethod
    def named(self) -> Mentions:
        """Every piece that it holds, whole or by id, at any depth. A vehicle stands for its pilot too."""

    def told_to(self, audience: Audience) -> Self | None:
        # An id that is neither known nor unknown is that of a piece that left the table long ago.
        known = [
            each.id in audience.known if isinstance(each, Piece) else each not in audience.unknown
            for each in filter(None, self.named())
        ]
        return self if all(known or [audience.informed]) else None


class OfNoPiece(InSight):
    """An event that holds no piece."""

    def named(self) -> Mentions:
        return ()


@dataclass(frozen=True)
class OfPiece(InSight, Generic[P]):
    """An event that holds one piece, and no other."""

    piece: P

    def named(self) -> Mentions:
        return [self.piece]


@dataclass(frozen=True)
class OfUnit(InSight, Generic[P]):
    """An event that holds one unit, and no other piece."""

    unit: P

    def named(self) -> Mentions:
        return [self.unit]


@dataclass(frozen=True)
class Assumed(OfNoPiece):
    """A value that nobody gave, in words that "assumed" can follow."""

    what: str


def assumed(assumptions: Mapping[str, bool]) -> list[Assumed]:
    """Those that hold, in one line."""
    made = [what for what, holds in assumptions.items() if holds]
    return [Assumed(" · ".join(made))] if made else []


@dataclass(frozen=True)
class Reminder(InSight):
    """Advice that changes nothing, so a replay may give it differently."""

    text: str
    about: PieceId | None = None  # it isn't given if the same action puts that piece out of action

    def named(self) -> Mentions:
        return [self.about]

    def told_to(self, audience: Audience) -> Self | None:
        """Its text may name any piece of the action."""
        return super().told_to(audience) if audience.informed else None


@dataclass(frozen=True)
class Revealed(OfPiece[Piece]):
    """A hidden piece has come into view."""
