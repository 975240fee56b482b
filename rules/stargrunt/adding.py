"""/add squad and /add afv."""

from typing import ClassVar

from rules.actions.adding import AddCommand
from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.engine.pieces.fields import edited
from rules.stargrunt import equipment
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.turn.acting import OrderCommand


class AddSquadCommand(OrderCommand, AddCommand, tag="AddSquad"):
    """/add squad, as typed."""

    kind: ClassVar[type[Piece]] = Squad

    support: str | None = None

    def outfit(self, ctx: ActionContext, piece: Piece) -> Piece:
        assert isinstance(piece, Squad)
        return piece if self.support is None else edited(piece, equipment.squad_weapons(piece, self.support, "support"))


class AddAfvCommand(OrderCommand, AddCommand, tag="AddAfv"):
    """/add afv, as typed."""

    kind: ClassVar[type[Piece]] = Afv

    def outfit(self, ctx: ActionContext, piece: Piece) -> Piece:
        return piece
