"""The interface through which a game lays out whole activations, for the elite to search."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import ClassVar, Generic, NamedTuple, Self, TypeVar

from rules.core.piece import Piece, PieceId
from rules.engine.awaited import Awaited
from rules.engine.interfaces.tactics import Stance, Strike, Tactics
from rules.engine.request import Request
from rules.engine.view import TableView

T = TypeVar("T", bound=Tactics, covariant=True)


class Volley(NamedTuple):
    """What all of a unit's attacks in one activation can be expected to do to one target."""

    share: float  # that they put out of action
    stops: float  # the share of the target's next activation that they take away
    ousts: float  # the chance that it no longer holds its place


NO_VOLLEY = Volley(0, 0, 0)


class Charge(NamedTuple):
    """An attack that is made by moving."""

    target: PieceId
    volley: Volley
    toll: float  # the share of itself that the attacker can expect to lose
    arrives: float  # its chance of getting there


class Course(NamedTuple):
    """One way for a unit to spend what is left of its activation."""

    end: Stance
    firing: Sequence[Stance] = ()  # the places on the way from which it could shoot, the earliest first
    order: Request | None = None  # what it gives when it isn't shooting, unless that is the plain move to its end
    charge: Charge | None = None


class Temper(NamedTuple):
    """How the elite weighs risks and chances in one game."""

    caution: float  # how much the enemy's best reply counts, as to make it the enemy must come under fire itself
    eagerness: float  # what a round's travel toward the fighting is worth, in units
    least: float  # the share of an enemy for which it is worth firing at all
    later: float = 1  # the share of its caution for an enemy that must wait for the next round
    sequel: float = 0  # how much a unit's own attack in the next round counts
    approaches: int = 2  # the attacks that it weighs from each of an enemy's groups of `threatening` places


class Foresight(ABC, Generic[T]):
    """One game's activations on one view. Like its `Tactics`, it lasts for a single choice."""

    temper: ClassVar[Temper]
    fogged: ClassVar[bool] = True  # whether fog can hide a unit that isn't lying in wait

    def __init__(self, tactics: T) -> None:
        self.tactics, self.view = tactics, tactics.view

    def on(self, view: TableView) -> Self:
        """The same game's foresight on another view."""
        return type(self)(type(self.tactics)(view))

    def has_choices(self, unit: Piece) -> bool:
        """Whether it has a move, a shot or an activation to hand over, so that a plan is worth making."""
        staying, *moves = islice(self.courses(unit), 2)
        return bool(moves or staying.firing or any(self.handovers(unit)))

    @abstractmethod
    def courses(self, unit: Piece) -> Iterable[Course]:
        """Staying, and then a course to each place in its reach."""

    @abstractmethod
    def guarded(self, course: Course) -> Course | None:
        """The same course with an action given up for safety, if it can do that."""

    @abstractmethod
    def volley(self, firer: Stance, target: Stance) -> Volley: ...

    @abstractmethod
    def threatening(self, unit: Piece) -> Iterable[Sequence[Stance]]:
        """The places from which it could attack: where it is, and then those that it could go to, the best first."""

    @abstractmethod
    def can_leave(self, course: Course) -> bool:
        """Whether it would have the movement left to step off the map."""

    def detours(self, via: Stance) -> Iterable[Course]:
        """The courses that pass a place in its reach and go on by a long way, if speed is any protection."""
        return ()

    def facings(self, course: Course) -> Iterable[Course]:
        """The same course with each other facing that it could end with."""
        return ()

    def threat(self, attacker: Stance, target: Stance) -> float:
        """The share of the target that it could take from there, by any kind of attack."""
        return self.volley(attacker, target).share

    def standing(self, unit: Piece) -> Stance:
        """The unit just as it is."""
        return self.tactics.staying(unit)

    def next_round(self, stance: Stance) -> Stance:
        """The stance without whatever lapses when this round ends."""
        return stance

    def delay(self, unit: Piece) -> float:
        """The rounds that it can expect to lose before it is on the move."""
        return 0

    def handovers(self, unit: Piece) -> Iterable[tuple[Request, Piece]]:
        """Its orders that give a friend an activation, each with the friend as it would then be."""
        return ()

    def cutting_in(self, decision: Awaited) -> Iterable[tuple[Request, Piece]]:
        """The answers that would let a unit act before the enemy does, each with that unit."""
        return ()

    def before_cutting_in(self, decision: Awaited) -> Iterable[Request]:
        """The answers to give before those, as it takes a plan to weigh them."""
        return ()

    def in_passing(self, strike: Strike, course: Course) -> Request:
        """The order to make that attack now, and still be free to go on with the course."""
        return strike.order

    def answers(self, decision: Awaited) -> Iterable[Request]:
        """Its answers to an activation that are for no one unit, best first."""
        return self.tactics.answers(decision)

    def before_planning(self, unit: Piece) -> Iterable[Request]:
        """The same, for what matters more than any of a unit's courses."""
        return self.tactics.before_moving(unit)

    def before_attacking(self, course: Course) -> Iterable[Request]:
        """The same, for what a unit on that course declares or buys before it attacks, or else when it arrives."""
        return ()

    def instead_of(self, unit: Piece, best: Strike | None) -> Iterable[Request]:
        """The same, for what beats the best attack of a unit that is staying where it is."""
        return ()

    def before_ending(self, unit: Piece, exposure: Callable[[Stance], float]) -> Iterable[Request]:
        """The same, for a unit with nothing else left to do."""
        return self.tactics.before_ending(unit, exposure)

    def pacing(self, unit: Piece, *, late: bool) -> Iterable[Request]:
        """The same, for a unit that has moved, and is or isn't behind time on an errand."""
        return ()
