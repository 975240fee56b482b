"""The stored state of a battle."""

from typing import Literal, Self, TypeAlias

from rules.core.memo import memoised
from rules.core.model import FrozenModel
from rules.core.people import UserId
from rules.core.piece import AnyPiece, Piece, PieceId, Side
from rules.core.text import counted, listed
from rules.engine.models.plan import Plan
from rules.map.edges import Edge
from rules.map.hexes import Hex

Opponent: TypeAlias = Literal["rookie", "veteran", "elite"]  # the levels that people are offered
Level: TypeAlias = Literal["random", Opponent]
Support: TypeAlias = Literal["artillery", "air", "mines", "casevac"]
Pace: TypeAlias = Literal["turns", "rounds"]
GoalKind: TypeAlias = Literal["hold", "exit", "destroy", "survive", "evacuate"]
EDGE_NAMES: dict[Edge, str] = {"N": "north", "E": "east", "S": "south", "W": "west"}
COMPUTER = "computer"  # how the id of each side that it plays begins


def is_computer(user: UserId | None) -> bool:
    return user is not None and user.startswith(COMPUTER)


class Goal(FrozenModel):
    """Something that one side scores points for. Everybody knows of it."""

    side: Side
    kind: GoalKind
    points: int = 1  # for each hex, unit or wounded figure; for a whole side's units, shared out by price
    hexes: tuple[Hex, ...] = ()  # to hold
    each_round: bool = False  # and not only at the end
    edge: Edge | None = None  # to leave by
    group: str = ""
    pieces: tuple[str, ...] = ()  # by name
    units: tuple[PieceId, ...] = ()  # that group's or those pieces', once the battle has started

    @property
    def by_share(self) -> bool:
        """Whether its points are shared out over a whole side's units, by price."""
        return self.kind in ("exit", "destroy", "survive") and not self.units

    def covers(self, unit: Piece) -> bool:
        return (unit.side != self.side) == (self.kind == "destroy") and (unit.id in self.units or not self.units)


class Absent(FrozenModel):
    """A unit that is yet to come or has gone out. It isn't among the table's pieces, so no rule sees it."""

    unit: AnyPiece
    crew: tuple[AnyPiece, ...] = ()  # such as its pilot
    edge: Edge
    round: int | None = None  # in which it comes or went; with none, it waits to be called


class Force(FrozenModel):
    """One side of a battle."""

    players: tuple[UserId, ...] = ()  # the first owns its pieces; with none, the side is free
    former: tuple[UserId, ...] = ()  # who have left it, and still know its secrets
    level: Level | None = None  # how well the computer plays it, if it does
    edge: Edge | None = None  # where its pieces that have no hex deploy
    points: float = 0  # that it has scored for good
    limit: int = 0  # the points of force that it may bring
    # The rest is its own secret.
    brought: tuple[PieceId, ...] = ()
    strength: int = 0  # as the fighting began
    prices: dict[PieceId, int] = {}  # of its units then, if a goal goes by share
    briefing: str = ""
    support: dict[Support, int] = {}  # what is left
    reserves: tuple[Absent, ...] = ()
    gone: tuple[Absent, ...] = ()
    allotted: dict[PieceId, str] = {}  # the teammate whom the scenario names for a piece
    plan: Plan | None = None
    withheld: bool = False  # in a view that lacks these secrets

    @property
    def off_map(self) -> tuple[Absent, ...]:
        return *self.reserves, *self.gone

    def from_outside(self) -> "Force":
        public = {field: getattr(self, field) for field in ("players", "former", "level", "edge", "points", "limit")}
        return Force(**public, withheld=True)


class Fixture(FrozenModel):
    """A battle's place in a competition, for which its result counts."""

    league: int
    title: str  # as in "Winter, round 2"
    campaign: bool = False  # its forces go on to other battles


class Battle(FrozenModel):
    """A game with sides, an end and a winner."""

    id: str
    name: str
    briefing: str = ""
    coached: bool = False  # panels explain the game as it goes
    stage: Literal["joining", "deploying", "fighting"] = "joining"
    rounds: int
    pace: Pace = "turns"  # with rounds, the sides plan each round at once, and it plays itself
    clock: int = 0  # seconds for a turn; with none, there is no limit
    paused: bool = False  # its clock and reminders
    objectives: tuple[Hex, ...] = ()
    goals: tuple[Goal, ...] = ()
    forces: dict[Side, Force]
    invited: UserId | None = None  # who alone can take a free side
    own_pieces: bool = False  # the table's own, which stay when it ends
    rematch: str = ""  # the packed request that starts it again
    author: UserId | None = None  # whose own file it is, if it isn't stock
    designs: int = 0  # how many of that file's pieces aren't stock
    forgotten: tuple[str, ...] = ()  # the session's `mark` of each player or GM who has been erased from it
    referees: tuple[UserId, ...] = ()  # who have been its GM, and so have seen both sides
    latecomers: tuple[UserId, ...] = ()  # who came to a side once the fighting had begun
    conscripts: tuple[UserId, ...] = ()  # whom somebody else has put on a side, until they give an order
    undos: int = 0
    hints: int = 0
    corrections: int = 0  # steps that were no legal order, and were agreed or the GM's
    timeouts: int = 0  # turns that the rookie has played for a side that was out of time
    fixture: Fixture | None = None
    umpire: UserId | None = None  # who alone can allow a correction in it, if it is official
    kills: dict[PieceId, PieceId] = {}  # in a campaign: the unit that put each out of action

    def side_of(self, user: UserId | None) -> Side | None:
        return next((side for side, force in self.forces.items() if user in force.players), None)

    def side_had(self, user: UserId | None) -> Side | None:
        """The side that the user plays, or else one that they have left."""
        return self.side_of(user) or next((side for side, force in self.forces.items() if user in force.former), None)

    def knows_enemy_of(self, user: UserId, side: Side) -> bool:
        """Whether the user has seen the secrets of that side's enemy, as its player or as GM."""
        enemies = (force for other, force in self.forces.items() if other != side)
        return user in self.referees or any(user in (*force.players, *force.former) for force in enemies)

    @property
    def is_official(self) -> bool:
        """Whether it is a fixture between people. That has no GM, no other players, and no help from the computer."""
        return self.fixture is not None and not any(force.level for force in self.forces.values())

    @property
    def blemishes(self) -> str:
        """Its undos, corrections and hints in words, or nothing if it has had none."""
        counts = {"undo": self.undos, "correction": self.corrections, "hint": self.hints}
        return listed(counted(count, noun) for noun, count in counts.items() if count)

    @property
    def players(self) -> list[UserId]:
        return [user for force in self.forces.values() for user in force.players]

    @property
    def free_sides(self) -> list[Side]:
        return [side for side, force in self.forces.items() if not force.players]

    def place_of(self, side: Side) -> int:
        """The side's index, which names it outside the table, as its name may hold a person's id."""
        return list(self.forces).index(side)

    def goals_of(self, side: Side) -> list[Goal]:
        return [goal for goal in self.goals if goal.side == side]

    def with_force(self, side: Side, **changes: object) -> Self:
        return self.but(forces=self.forces | {side: self.forces[side].but(**changes)})

    @memoised
    def without_secrets(self, own: Side | None = None, referee: bool = False) -> Self:
        """As a player of that side knows it, or the GM, or else everybody."""
        forces = {side: it if referee or side == own else it.from_outside() for side, it in self.forces.items()}
        return self.but(rematch="", kills={}, forces=forces)
