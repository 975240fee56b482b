"""How a piece reads. Each game registers both views for its own kinds."""

from functools import singledispatch

from rules.core.piece import Piece
from rules.engine.view import TableView


@singledispatch
def condition(piece: Piece, view: TableView) -> list[str]:
    """What is plain to the eye, in a few short phrases: anybody may read these."""
    raise TypeError(f"nothing describes the condition of a {piece.noun}")


@singledispatch
def full_sheet(piece: Piece, view: TableView) -> list[str]:
    """The lines of its card that only its controller may read."""
    raise TypeError(f"nothing gives the particulars of a {piece.noun}")


def applying(*phrases: tuple[object, str]) -> list[str]:
    """The phrases whose conditions hold."""
    return [phrase for applies, phrase in phrases if applies]


def state_of(piece: Piece, view: TableView) -> str:
    return ", ".join(["hidden"] * piece.hidden + condition(piece, view))


def at_a_glance(piece: Piece, view: TableView) -> str:
    return f"{piece.name} · {state_of(piece, view)}"
