"""Hooks for a piece's sheet and form. Each game registers them for its own kinds of piece."""

from collections.abc import Sequence
from functools import singledispatch
from typing import NamedTuple

from bot.replies.card import Control
from bot.replies.markup import struck
from cogs.shared.wording import applying, sentence
from rules.core.piece import Piece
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


@singledispatch
def form_boxes(piece: Piece) -> list[Box]:
    """Up to four inputs, as the name takes the fifth."""
    raise TypeError(f"nothing lays out the form of a {piece.noun}")


@singledispatch
def condition(piece: Piece, view: TableView) -> list[str]:
    """What is plain to the eye, in a few short phrases: anybody may read these."""
    raise TypeError(f"nothing describes the condition of a {piece.noun}")


@singledispatch
def full_sheet(piece: Piece, view: TableView) -> list[str]:
    """The lines of its card that only its controller may read."""
    raise TypeError(f"nothing gives the particulars of a {piece.noun}")


@singledispatch
def open_sheet(piece: Piece, view: TableView) -> list[str]:
    """The lines of its card that anybody may read."""
    return [sentence(", ".join(condition(piece, view)))]


def state_of(piece: Piece, view: TableView) -> str:
    return ", ".join([*applying((piece.hidden, "hidden")), *condition(piece, view)])


def whereabouts(piece: Piece, view: TableView) -> str:
    """Its hex and facing, to go before its state."""
    return f"{position} · " if (position := view.position(piece)) else ""


def at_a_glance(piece: Piece, view: TableView) -> str:
    """A line in a list of pieces. Its mark repeats what the words say: whole, hurt or out of action."""
    if piece.out_of_action:
        return f"○ {struck(piece.name)} · {whereabouts(piece, view)}{state_of(piece, view)}"
    return f"{'◐' if piece.is_hurt else '●'} {piece.name} · {whereabouts(piece, view)}{state_of(piece, view)}"


@singledispatch
def sheet_controls(piece: Piece, view: TableView) -> list[Control]:
    """What its controller can do from its card."""
    return []
