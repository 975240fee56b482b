"""The interface through which any piece is shown: on its card, in its form and on the map."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import singledispatch
from typing import Any, Generic, NamedTuple

from bot.replies.card import Control
from bot.replies.markup import struck
from cogs.shared.wording import applying, sentence
from rules.core.piece import Piece
from rules.engine.models.state import P
from rules.engine.view import TableView

OTHER_VALUES = "Any other value that /edit offers can have a line here too"


class Box(NamedTuple):
    """One input of a piece's form: a line for each of its columns or, if it has one column, for each item of that."""

    label: str
    columns: Sequence[str]
    hint: str = ""

    @property
    def is_list(self) -> bool:
        return len(self.columns) == 1


class Appearance(NamedTuple):
    """What a piece's token says of it."""

    kind: str = ""  # the name of its silhouette, in data/silhouettes.toml
    damage: float = 0  # from 0 to 1
    hull_down: bool = False
    drift: tuple[int, int] | None = None  # in columns and half rows


class Sheet(ABC, Generic[P]):
    """How one piece reads and looks. Each kind registers a subclass with `sheet_of`."""

    def __init__(self, piece: P) -> None:
        self.piece = piece

    @abstractmethod
    def condition(self, view: TableView) -> list[str]:
        """What is plain to the eye, in a few short phrases: anybody may read these."""

    def open_lines(self, view: TableView) -> list[str]:
        """The lines of its card that anybody may read."""
        return [sentence(", ".join(self.condition(view)))]

    @abstractmethod
    def private_lines(self, view: TableView) -> list[str]:
        """The lines of its card that only its controller may read."""

    def controls(self, view: TableView) -> list[Control]:
        """What its controller can do from its card."""
        return []

    @abstractmethod
    def form(self) -> list[Box]:
        """Up to four inputs, as the name takes the fifth."""

    @abstractmethod
    def appearance(self) -> Appearance: ...

    def token_words(self, view: TableView) -> str:
        """What the map in words says of it."""
        return state_of(self.piece, view)


@singledispatch
def sheet_of(piece: Piece) -> Sheet[Any]:
    raise TypeError(f"no sheet is registered for a {piece.noun}")


def state_of(piece: Piece, view: TableView) -> str:
    return ", ".join([*applying((piece.hidden, "hidden")), *sheet_of(piece).condition(view)])


def whereabouts(piece: Piece, view: TableView) -> str:
    """Its hex and facing, to go before its state."""
    return f"{position} · " if (position := view.position(piece)) else ""


def at_a_glance(piece: Piece, view: TableView) -> str:
    """A line in a list of pieces. Its mark repeats what the words say: whole, hurt or out of action."""
    if piece.out_of_action:
        return f"○ {struck(piece.name)} · {whereabouts(piece, view)}{state_of(piece, view)}"
    return f"{'◐' if piece.is_hurt else '●'} {piece.name} · {whereabouts(piece, view)}{state_of(piece, view)}"
