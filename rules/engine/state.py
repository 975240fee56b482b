"""A table: everything that one channel remembers, apart from its log."""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, TypeAlias, TypeVar

from pydantic import Field

from rules.core.model import FrozenModel
from rules.core.people import UserId
from rules.core.piece import Piece, PieceId, Side, side_player
from rules.core.text import MAX_NAME, fold_name
from rules.engine.session import Seat, Session
from rules.engine.settings import Game, Settings
from rules.heavy_gear.models.battlefield import Battlefield
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.vehicle import Vehicle
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.spot import Spot
from rules.stargrunt.models.squad import Squad

MAX_PIECES = 200
_EMPTY_SEAT = Seat()

P = TypeVar("P", bound=Piece)
AnyPiece: TypeAlias = Annotated[Character | Vehicle | Squad | Afv, Field(discriminator="kind")]


class Table(FrozenModel):
    game: Game = "rpg"
    settings: Settings = Settings()
    session: Session | None = None
    sessions_played: int = 0
    names: dict[UserId, str] = {}
    auto_defenders: tuple[UserId, ...] = ()
    pieces: dict[PieceId, AnyPiece] = {}
    last_used: dict[UserId, tuple[PieceId, ...]] = {}  # the latest first
    round: int = 0  # 0 outside combat
    rounds_ended: int = 0  # over all combats, to tell one round from any other
    battlefield: Battlefield = Battlefield()
    breaches: dict[str, Spot] = {}  # by `Spot.key`, until the combat ends

    @property
    def gms(self) -> list[UserId]:
        return self.session.gms if self.session else []

    @property
    def balances(self) -> dict[UserId, int]:
        return self.session.balances if self.session else {}

    @property
    def sides(self) -> list[Side]:
        return list(dict.fromkeys(piece.side for piece in self.pieces.values()))

    def seat(self, user: UserId | None) -> Seat:
        """The user's seat, or an empty one."""
        return (self.session.seats.get(user) if self.session and user else None) or _EMPTY_SEAT

    def every(self, kind: type[P]) -> list[P]:
        return [piece for piece in self.pieces.values() if isinstance(piece, kind)]

    def get(self, piece: PieceId | None, kind: type[P]) -> P | None:
        found = self.pieces.get(piece or "")
        return found if isinstance(found, kind) else None

    def latest(self, piece: P) -> P:
        """The piece as it stands now."""
        return self.get(piece.id, type(piece)) or piece

    def free_name(self, stem: str, marks: Iterable[str] | None = None) -> str:
        """The stem with the first of `marks`, or else the first number, that no piece has."""
        taken = {fold_name(piece.name) for piece in self.pieces.values()}
        names = (f"{stem[: MAX_NAME - len(mark) - 1].rstrip()} {mark}" for mark in marks or map(str, count(1)))
        return next(name for name in names if fold_name(name) not in taken)

    def name(self, user: UserId | None) -> str:
        return self.names.get(user or "", "somebody")

    def side_name(self, side: Side) -> str:
        player = side_player(side)
        return self.name(player) if player else side
