"""The context of one action: the table as it changes, the dice, and what there is to tell."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from hashlib import blake2s
from typing import TypeAlias

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.text import fold_name
from rules.dice.source import Dice, Roll
from rules.engine.events import Event, Revealed
from rules.engine.models.session import Session
from rules.engine.models.state import D, Decision, GameState, P, Table
from rules.engine.permissions import is_public
from rules.engine.request import TableRequest

DieRef: TypeAlias = tuple[str, int]  # a roll's label, and a place within that roll


class ActionContext:
    """The table, actor and dice of one action. Tables are immutable, so dropping a context drops all that it did."""

    def __init__(
        self,
        table: Table,
        actor: Actor,
        origin: str,
        dice: Dice | None = None,
        rerolls: Mapping[DieRef, int] | None = None,
    ) -> None:
        self.table = table
        self.actor = actor
        self.origin = origin
        self.rolls: list[Roll] = []
        self.events: list[Event] = []
        self.again: TableRequest | None = None  # set it, and the card offers Again
        self.action: TableRequest | None = None  # the one being applied
        self.stock_confirmed = False  # a bare stock name adds a piece without asking
        self._dice = dice
        self._may_roll = False
        self._rerolls = rerolls or {}
        self._scope = ""
        self._asked: dict[tuple[str, str], int] = {}
        self._ids = 0
        self.kept_secret = False
        self.discovered = False
        self._secret = False
        self._shared_with: list[UserId] = []
        self._involved: dict[PieceId, Piece] = {}
        self._was_public: dict[PieceId, bool] = {}

    @property
    def session(self) -> Session:
        return self.table.running

    def tell(self, event: Event) -> None:
        """Report something that happened beside the action's own result."""
        self.events.append(event)

    def change(self, **changes: object) -> None:
        self.table = self.table.but(**changes)

    def change_session(self, **changes: object) -> None:
        self.change(session=self.session.but(**changes))

    def change_seat(self, user: UserId, **changes: object) -> None:
        self.change(session=self.session.with_seat(user, self.table.seat(user).but(**changes)))

    def change_force(self, side: Side, /, **changes: object) -> None:
        assert self.table.battle is not None
        self.change(battle=self.table.battle.with_force(side, **changes))

    def change_turns(self, **changes: object) -> None:
        self.change(turns=self.table.turns.but(**changes))

    def change_state(self, kind: type[GameState], /, **changes: object) -> None:
        """Change a game's own state."""
        state = self.table.state(kind).but(**changes)
        self.change(games=self.table.games | {state.kind: state})

    def wait_for(self, decision: D) -> D:
        """Store a decision, under an id of its own."""
        decision = decision.but(id=self.new_id())
        self.change(decisions=(*self.table.decisions, decision))
        return decision

    def amend(self, decision: Decision) -> None:
        """Put a changed decision in place of the stored one with its id."""
        self.change(decisions=[decision if each.id == decision.id else each for each in self.table.decisions])

    def settle(self, *decisions: Decision) -> None:
        self.table = self.table.settled(*decisions)

    def put(self, piece: P) -> P:
        self.table = self.table.with_piece(piece)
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
        self._was_public[piece.id] = is_public(self.table, piece)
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
        if not quietly and not self.table.fogged:
            self.tell(Revealed(piece))
        return piece

    @property
    def involved(self) -> list[Piece]:
        return [self.latest(piece) for piece in self._involved.values()]

    def keep_secret(self, shared_with: Iterable[UserId] = ()) -> None:
        self.kept_secret = self._secret = True
        self._shared_with += [user for user in shared_with if user != self.actor.id]

    def note_discovery(self) -> None:
        """A side has seen something new, so this can't be taken back without consent."""
        self.discovered = True

    @property
    def secret(self) -> bool:
        return self._secret or not all(map(self._is_public, self.involved))

    @property
    def confidants(self) -> tuple[UserId, ...]:
        """Whom it was shared with, and the owner of the hidden pieces involved if they all have the same one."""
        owners = {piece.owner for piece in self.involved if not self._is_public(piece)}
        return *self._shared_with, *(filter(None, owners) if len(owners) == 1 else ())

    def _is_public(self, piece: Piece) -> bool:
        """One that has been removed is as it was, for it no longer has a place in the fog."""
        return is_public(self.table, piece) if piece.id in self.table.pieces else self._was_public[piece.id]

    # Dice

    @contextmanager
    def rolling(self) -> Iterator[None]:
        """Allow dice, as only an action's `apply` may have them."""
        self._may_roll = True
        try:
            yield
        finally:
            self._may_roll = False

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
        if self._dice is None or not self._may_roll:
            raise RuntimeError(f"{purpose} was rolled outside an action's apply")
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
