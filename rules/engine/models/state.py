"""A table: everything that one channel remembers, apart from its log."""

from collections.abc import Container, Iterable, Mapping
from functools import cache
from itertools import count
from typing import Annotated, ClassVar, Self, TypeVar, cast

from pydantic import SerializeAsAny

from rules.core.model import FrozenModel
from rules.core.people import Actor, UserId
from rules.core.piece import AnyPiece, Piece, PieceId, Side, side_player
from rules.core.refusals import NoSession
from rules.core.text import fold_name, numbered_name
from rules.core.variants import BY_KIND, Variant
from rules.engine.models.battle import Battle, Force
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.progress import StandingOrders, Turns
from rules.engine.models.session import Seal, Seat, Session
from rules.engine.models.settings import SCALES, Game, Settings
from rules.map.edges import Edge
from rules.map.hexes import Hex
from rules.map.layout import Layout, Position

MAX_PIECES = 200

_EMPTY_SEAT, _NO_FORCE = Seat(), Force()


class GameState(Variant):
    """What one game remembers apart from its pieces. Its `kind` is its ruleset's key."""

    @property
    def turns_begun(self) -> bool:
        """Whether pieces have started taking turns, so that the combat can't be started again."""
        return False


class Decision(Variant):
    """Something that the game waits for a person to decide."""

    # For one that lapses with its round: what it is and what it waits for, as in ("attack", "a defence").
    lapses: ClassVar[tuple[str, str] | None] = None
    replayed: ClassVar[bool] = True  # False keeps it out of the history, where undo and re-rolls can't touch it
    secret: ClassVar[bool] = False  # only its deciders know of it, and it ends with the round unmentioned

    id: str = ""  # empty for one that follows from the state of play and isn't stored

    @property
    def about(self) -> tuple[PieceId, ...]:
        """The pieces that it concerns. It ends if one is removed, and is known to those who see the first."""
        return ()

    def deciders(self, table: "Table") -> list[UserId]:
        """Who may answer."""
        raise NotImplementedError

    def seen_by(self, table: "Table", viewer: UserId | None) -> Self:
        """Without what is kept from that person, whatever pieces they know."""
        return self

    def without_secrets(self, known: Container[PieceId]) -> Self:
        """The decision as a view of those pieces holds it."""
        return self


P = TypeVar("P", bound=Piece)
S = TypeVar("S", bound=GameState)
D = TypeVar("D", bound=Decision)


class Scene(FrozenModel):
    """A scene that isn't being played, as it was left. Its fields are the table's own."""

    pieces: dict[PieceId, AnyPiece] = {}  # the players' too, for their part in its combat
    party: tuple[PieceId, ...] = ()  # which those are
    round: int = 0
    map: Layout | None = None
    turns: Turns = Turns()
    games: dict[str, Annotated[SerializeAsAny[GameState], BY_KIND]] = {}
    decisions: tuple[Annotated[SerializeAsAny[Decision], BY_KIND], ...] = ()

    @property
    def cast(self) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.id not in self.party]


class Table(FrozenModel):
    """One channel's whole state, secrets included. People are shown a `TableView` of it."""

    game: Game = "rpg"
    settings: Settings = Settings()
    rules: HouseRules = STOCK_RULES
    server_rules: HouseRules = STOCK_RULES  # the part of `rules` that its server published
    session: Session | None = None
    sessions_played: int = 0
    early_log: bool = False  # a roll has opened the log of session `sessions_played`, which is yet to start
    seals: tuple[Seal, ...] = ()
    names: dict[UserId, str] = {}
    auto_defenders: tuple[UserId, ...] = ()
    kept_chips: dict[UserId, int] = {}  # from earlier sessions, until their owner takes a seat
    pieces: dict[PieceId, AnyPiece] = {}
    prepared_sides: tuple[Side, ...] = ()  # whose force was added or imported, not just named from stock
    last_used: dict[UserId, tuple[PieceId, ...]] = {}  # the latest first
    round: int = 0  # 0 outside combat
    rounds_ended: int = 0  # over all combats, to tell one round from any other
    map: Layout | None = None
    scene_name: str = ""  # empty until the GM names one
    off_stage: dict[str, Scene] = {}  # the other scenes, by name
    battle: Battle | None = None
    set_aside: "Table | None" = None  # as it was before the battle
    last_battle: Battle | None = None  # for a rematch
    turns: Turns = Turns()
    orders: StandingOrders = StandingOrders()
    games: dict[str, Annotated[SerializeAsAny[GameState], BY_KIND]] = {}
    decisions: tuple[Annotated[SerializeAsAny[Decision], BY_KIND], ...] = ()

    @property
    def running(self) -> Session:
        if self.session is None:
            raise NoSession
        return self.session

    @property
    def logging(self) -> bool:
        """Whether what happens now is logged."""
        return self.session is not None or self.early_log

    @property
    def fogged(self) -> bool:
        return self.map is not None and self.settings.fog == "on"

    @property
    def kept(self) -> bool:
        """Whether the bot keeps the turns."""
        return self.settings.turns == "kept"

    @property
    def by_rounds(self) -> bool:
        """Whether a battle is running in which every order is planned, and nobody is asked anything in a round."""
        return self.battle is not None and self.battle.pace == "rounds"

    @property
    def is_last_round(self) -> bool:
        """Whether a battle is running that ends with this round."""
        return self.battle is not None and self.round == self.battle.rounds

    @property
    def forces(self) -> Mapping[Side, Force]:
        """The sides of the battle, if one is running."""
        return self.battle.forces if self.battle else {}

    def force(self, side: Side) -> Force:
        """That side of the battle, or else an empty one."""
        return self.forces.get(side, _NO_FORCE)

    def enemy_edges(self, side: Side) -> list[Edge]:
        """Where the other sides of the battle deploy."""
        return [force.edge for other, force in self.forces.items() if other != side and force.edge]

    @property
    def objectives(self) -> tuple[Hex, ...]:
        return self.battle.objectives if self.battle else ()

    @property
    def scale(self) -> float:
        """Metres across a hex of the map."""
        return (self.map and self.map.terrain.scale) or SCALES[self.game]

    def position(self, piece: Piece) -> Position | None:
        return self.map.positions.get(piece.id) if self.map else None

    def sides_of(self, user: UserId | None) -> set[Side]:
        """The side that the user plays in a battle, or else those on which they have a piece."""
        if self.battle:
            return {side} if (side := self.battle.side_of(user)) else set()
        return {piece.side for piece in self.pieces.values() if user and piece.owner == user}

    def state(self, kind: type[S]) -> S:
        """A game's own state, which is blank until that game is first played here."""
        found = self.games.get(kind.kind_name())
        return found if isinstance(found, kind) else cast(S, _blank(kind))

    def waiting(self, kind: type[D]) -> dict[str, D]:
        """The stored decisions of that kind, by id, oldest first."""
        return {decision.id: decision for decision in self.decisions if isinstance(decision, kind)}

    def settled(self, *decisions: Decision) -> Self:
        """The table without those decisions."""
        return self.but(decisions=tuple(other for other in self.decisions if other not in decisions))

    def without_fog(self) -> Self:
        return self.but(settings=self.settings.but(fog="off"))

    def with_piece(self, piece: Piece) -> Self:
        return self.but(pieces=self.pieces | {piece.id: piece})

    def with_position(self, piece: Piece, position: Position) -> Self:
        """The table as it would be with the piece there, for planning."""
        assert self.map is not None
        return self.but(map=self.map.but(positions=self.map.positions | {piece.id: position}))

    @property
    def gms(self) -> list[UserId]:
        """Those who have a GM's rights. Whoever has had a side in a battle, or could yet take one, has none in it."""
        gms = self.session.gms if self.session else []
        if self.battle is None or not gms:
            return gms
        return [] if self.battle.stage == "joining" else [gm for gm in gms if not self.has_stake(gm)]

    def has_stake(self, user: UserId) -> bool:
        """Whether the user has had a side in the running battle."""
        return bool(self.battle and self.battle.side_had(user)) or self.was_forgotten(user)

    def was_forgotten(self, user: UserId) -> bool:
        """Whether the user took part in the running battle, and has come back after having themselves erased."""
        return bool(self.battle and self.battle.forgotten and self.running.mark(user) in self.battle.forgotten)

    @property
    def balances(self) -> dict[UserId, int]:
        return self.session.balances if self.session else {}

    @property
    def sides(self) -> list[Side]:
        return list(dict.fromkeys(piece.side for piece in self.pieces.values()))

    def keepers(self, secret: PieceId | str) -> tuple[UserId, ...]:
        """The earlier GMs whose secret a piece or a scene still is."""
        for seal in self.seals:
            if secret in seal.pieces or secret in seal.scenes:
                return seal.gms
        return ()

    def seat(self, user: UserId | None) -> Seat:
        """The user's seat, or an empty one."""
        return (self.session.seat(user) if self.session and user else None) or _EMPTY_SEAT

    def every(self, kind: type[P]) -> list[P]:
        return [piece for piece in self.pieces.values() if isinstance(piece, kind)]

    def get(self, piece: PieceId | None, kind: type[P]) -> P | None:
        found = self.pieces.get(piece or "")
        return found if isinstance(found, kind) else None

    def latest(self, piece: P) -> P:
        """The piece as it stands now."""
        found = self.pieces.get(piece.id)
        return found if isinstance(found, type(piece)) else piece

    def free_name(self, stem: str, marks: Iterable[str] | None = None, among: Iterable[Piece] | None = None) -> str:
        """The stem with the first of `marks`, or else the first number, that no piece has, or none of `among`."""
        taken = {fold_name(piece.name) for piece in (self.pieces.values() if among is None else among)}
        names = (numbered_name(stem, mark) for mark in marks or map(str, count(1)))
        return next(name for name in names if fold_name(name) not in taken)

    def name(self, user: UserId | None) -> str:
        return self.names.get(user or "", "somebody")

    def actor_for(self, user: UserId) -> Actor:
        """Somebody at the table, with no rights beyond their own seat's."""
        return Actor(id=user, name=self.name(user))

    def side_name(self, side: Side) -> str:
        player = side_player(side)
        return self.name(player) if player else side


@cache
def _blank(kind: type[GameState]) -> GameState:
    return kind.model_validate({})
