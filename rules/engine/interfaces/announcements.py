"""Notifications for rulesets: a round's start and end, and changes to the whole table."""

from dataclasses import dataclass
from typing import TypeAlias

from rules.core.piece import Piece, PieceId
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece


@dataclass(frozen=True)
class RoundOpening:
    """A round begins by somebody's command."""

    rolling: tuple[PieceId, ...] | None = None  # as a combat starts: who takes part, and so rolls initiative


@dataclass(frozen=True)
class RoundClosing:
    """A round is ending. Its pieces haven't been refreshed yet."""


@dataclass(frozen=True)
class CombatClosing:
    """The combat is ending."""


@dataclass(frozen=True)
class PieceLeaving:
    """A piece is about to be removed."""

    piece: Piece


@dataclass(frozen=True)
class MapReplaced:
    """The table has a new map, or none, and every piece has come off the old one."""


@dataclass(frozen=True)
class GroundChanged:
    """Something may have moved or changed on the map, so lines of sight are to be checked."""


Announcement: TypeAlias = RoundOpening | RoundClosing | CombatClosing | PieceLeaving | MapReplaced | GroundChanged


@dataclass(frozen=True)
class CombatBegan(OfNoPiece):
    """An action has opened round 1 by itself."""


def ensure_combat(ctx: ActionContext) -> None:
    if not ctx.table.round:
        ctx.change(round=1)
        ctx.tell(CombatBegan())
