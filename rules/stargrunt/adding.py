"""/add squad and /add afv."""

from typing import ClassVar

from rules.core.piece import Piece
from rules.engine.adding import AddPieces
from rules.engine.fields import edited
from rules.engine.scene import Scene
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.turn import Order


class AddSquad(Order, AddPieces, tag="AddSquad"):
    kind: ClassVar[type[Piece]] = Squad

    support: str | None = None

    @property
    def command(self) -> str:
        return "add squad"

    def outfit(self, scene: Scene, piece: Piece) -> Piece:
        return piece if self.support is None else edited(piece, {"support": self.support})


class AddAfv(Order, AddPieces, tag="AddAfv"):
    kind: ClassVar[type[Piece]] = Afv

    @property
    def command(self) -> str:
        return "add afv"

    def outfit(self, scene: Scene, piece: Piece) -> Piece:
        return piece
