"""The workbench of one action: the table as it changes, the dice, and what there is to tell."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2s
from typing import TypeAlias

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import NoSession
from rules.core.text import fold_name
from rules.dice.source import Dice, Roll
from rules.engine.session import Session
from rules.engine.state import P, Table

DieRef: TypeAlias = tuple[str, int]  # a roll's label, and a place within that roll


@dataclass(frozen=True)
class Assumed:
    """A value that nobody gave, in words that "assumed" can follow."""

    what: str


@dataclass(frozen=True)
class Reminder:
    """Advice that changes nothing, so a replay may give it differently."""

    text: str


@dataclass(frozen=True)
class Revealed:
    piece: Piece


class Scene:
    """Tables are immutable, so dropping a scene drops all that its action did."""

    def __init__(
        self, table: Table, actor: Actor, origin: str, dice: Dice, rerolls: Mapping[DieRef, int] | None = None
    ) -> None:
        self.table = table
        self.actor = actor
        self.origin = origin
        self.rolls: list[Roll] = []
        self.events: list[object] = []
        self._dice = dice
        self._rerolls = rerolls or {}
        self._scope = ""
        self._asked: dict[tuple[str, str], int] = {}
        self._ids = 0
        self._secret = False
        self._involved: dict[PieceId, Piece] = {}

    @property
    def session(self) -> Session:
        if self.table.session is None:
            raise NoSession
        return self.table.session

    def tell(self, event: object) -> None:
        """Report something that happened beside the action's own result."""
        self.events.append(event)

    def change(self, **changes: object) -> None:
        self.table = self.table.but(**changes)

    def change_session(self, **changes: object) -> None:
        self.change(session=self.session.but(**changes))

    def change_seat(self, user: UserId, **changes: object) -> None:
        self.change_session(seats=self.session.seats | {user: self.table.seat(user).but(**changes)})

    def change_battlefield(self, **changes: object) -> None:
        self.change(battlefield=self.table.battlefield.but(**changes))

    def change_command(self, side: Side, **changes: object) -> None:
        field = self.table.battlefield
        self.change_battlefield(commands=field.commands | {side: field.command(side).but(**changes)})

    def put(self, piece: P) -> P:
        self.change(pieces={**self.table.pieces, piece.id: piece})
        return piece

    def latest(self, piece: P) -> P:
        return self.table.latest(piece)

    def new_id(self) -> str:
        """An id that a replay gives again, whatever was added or undone before it."""
        self._ids += 1
        return blake2s(f"{self.origin}:{self._ids}".encode(), digest_size=6).hexdigest()

    # Secrets

    def involve(self, piece: P) -> P:
        """Note that the reply will name this piece, which makes it secret while the piece is hidden."""
        self._involved[piece.id] = piece
        return piece

    def overlook(self, piece: Piece) -> None:
        """Undo `involve`, for a reply that won't name the piece while it is hidden."""
        self._involved.pop(piece.id, None)

    def reveal(self, piece: P, *, quietly: bool = False) -> P:
        """Bring a hidden piece into view, with a number if somebody has taken its name meanwhile."""
        piece = self.latest(piece)
        if not piece.hidden:
            return piece
        shown = {fold_name(other.name) for other in self.table.pieces.values() if not other.hidden}
        name = self.table.free_name(piece.name) if fold_name(piece.name) in shown else piece.name
        piece = self.put(piece.but(hidden=False, name=name))
        if not quietly:
            self.tell(Revealed(piece))
        return piece

    @property
    def involved(self) -> list[Piece]:
        return [self.latest(piece) for piece in self._involved.values()]

    def keep_secret(self) -> None:
        self._secret = True

    @property
    def secret(self) -> bool:
        return self._secret or any(piece.hidden for piece in self.involved)

    @property
    def confidants(self) -> tuple[UserId, ...]:
        """The owner of the hidden pieces involved, if they all have the same one."""
        owners = {piece.owner for piece in self.involved if piece.hidden}
        return tuple(filter(None, owners)) if len(owners) == 1 else ()

    # Dice

    def roll(
        self,
        purpose: str,
        sides: int,
        count: int = 1,
        *,
        piece: Piece | None = None,
        owner: UserId | None = None,
        incidental: bool = False,
    ) -> tuple[int, ...]:
        """Throw dice. Their `owner`, or else their piece's, may pay to re-roll them."""
        asked = self._asked[purpose, self._scope] = self._asked.get((purpose, self._scope), 0) + 1
        label = (f"{purpose} {asked}" if asked > 1 else purpose) + self._scope
        rerolls = tuple(self._rerolls.get((label, index), 0) for index in range(count))
        self._secret = self.secret  # what was rolled in secret stays so
        faces = self._dice.faces(label, sides, rerolls, secret=self._secret)
        owner = owner or (piece.owner if piece else None)
        self.rolls.append(Roll(label, sides, faces, rerolls, owner, piece.id if piece else None, incidental))
        return faces

    def die(self, purpose: str, sides: int, *, piece: Piece | None = None) -> int:
        return self.roll(purpose, sides, piece=piece)[0]

    @contextmanager
    def scope(self, key: str) -> Iterator[None]:
        """Label the dice inside apart, so that a replay which skips them shifts no others."""
        outer = self._scope
        self._scope = f"{outer}@{key}"
        try:
            yield
        finally:
            self._scope = outer
