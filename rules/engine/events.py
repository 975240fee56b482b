"""Events: the result of an action, and whatever else happens in it. Each says who may be told of it under fog."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, fields, is_dataclass
from typing import NamedTuple, Self

from pydantic import BaseModel

from rules.core.piece import Piece, PieceId
from rules.engine.view import TableView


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


class Public(Event):
    """An event that everybody is told of."""

    def told_to(self, audience: Audience) -> Self:
        return self


class InSight(Event):
    """An event for those who know every piece that it holds or names. If there is none, the action's pieces count."""

    def told_to(self, audience: Audience) -> Self | None:
        named = set(pieces_in(self, audience.known | audience.unknown))
        return self if named <= audience.known and (named or audience.informed) else None


def pieces_in(value: object, ids: Set[PieceId]) -> Iterator[PieceId]:
    """The pieces that a value holds, and those of `ids` that it names, at any depth."""
    if isinstance(value, Piece):
        yield value.id
    elif isinstance(value, str):
        yield from ids & {value}
    else:
        for part in parts(value):
            yield from pieces_in(part, ids)


def parts(value: object) -> list[object]:
    """The values directly inside a model, a dataclass or a collection."""
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, BaseModel):
        return [each for _, each in value]
    if is_dataclass(value):
        return [getattr(value, field.name) for field in fields(value)]
    return list(value) if isinstance(value, list | tuple | set | frozenset) else []


@dataclass(frozen=True)
class Assumed(InSight):
    """A value that nobody gave, in words that "assumed" can follow."""

    what: str


@dataclass(frozen=True)
class Reminder(InSight):
    """Advice that changes nothing, so a replay may give it differently."""

    text: str
    about: PieceId | None = None  # it isn't given if the same action puts that piece out of action

    def told_to(self, audience: Audience) -> Self | None:
        """Its text may name any piece of the action."""
        return super().told_to(audience) if audience.informed else None


@dataclass(frozen=True)
class Revealed(InSight):
    """A hidden piece has come into view."""

    piece: Piece
