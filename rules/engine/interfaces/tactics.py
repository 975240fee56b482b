"""The interface through which a game rates its units' moves and attacks for the computer and the menus."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Set
from typing import Any, Literal, NamedTuple

from rules.core.piece import Piece
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import UNLIMITED


class Stance(NamedTuple):
    """A unit as it would stand after a move."""

    unit: Piece
    at: Position
    motion: Any  # the game's own account of how it got there
    under_fire: bool = False  # on the way


class Prospect(NamedTuple):
    """The best direct shot between two places, by the rules' own sums."""

    share: float  # of the target that it can be expected to put out of action
    chance: float  # that it has its `effect`
    arc: Literal["front", "flank", "rear"]  # that it strikes
    effect: Literal["hit", "suppress"] = "hit"


class Strike(NamedTuple):
    """A legal attack, and what can be expected of it."""

    order: Action[Any]
    target: Piece
    damage: float  # in the game's own measure
    share: float  # of the target that it puts out of action, less what it costs besides the unit's action


class Tactics(ABC):
    """One game's judgement of one view. It lasts for a single choice, so it may remember whatever it works out."""

    def __init__(self, view: TableView) -> None:
        self.view = view

    @abstractmethod
    def staying(self, unit: Piece) -> Stance:
        """The unit if it moves no farther this round."""

    @abstractmethod
    def moves(self, unit: Piece, most: int = UNLIMITED) -> Iterable[Stance]:
        """Everywhere else that it can get to now, at no more than combat speed and through no fire.

        It need look no farther than `most` hexes of open ground.
        """

    @abstractmethod
    def arriving(self, unit: Piece, at: Position) -> Stance:
        """The unit after one of the moves that it is offered."""

    @abstractmethod
    def move_order(self, stance: Stance) -> Action[Any]: ...

    @abstractmethod
    def rounds_to(self, unit: Piece, goal: Hex) -> Callable[[Hex], float]:
        """How long the unit would take from any hex to the goal."""

    @abstractmethod
    def stride(self, unit: Piece) -> float:
        """The hexes of open ground that it covers in a round."""

    @abstractmethod
    def strikes(self, unit: Piece) -> Iterable[Strike]:
        """Its attacks on the nearer enemies from where it stands, with their exact odds."""

    @abstractmethod
    def firepower(self, stance: Stance, target: Piece) -> float:
        """The share of the target that it could expect to put out of action from there, in this activation."""

    @abstractmethod
    def exposure(self, stance: Stance, enemy: Piece, place: Hex) -> float:
        """The share of itself that it could expect to lose there to an enemy now at `place`, who may yet move."""

    @abstractmethod
    def shot(self, stance: Stance, target: Piece) -> Prospect | None:
        """Its best shot at the target from there, if it could take one in this activation."""

    @abstractmethod
    def return_fire(self, stance: Stance, enemy: Piece) -> Prospect | None:
        """The enemy's best shot at it there, if the enemy only turned to fire."""

    @abstractmethod
    def hazards(self, unit: Piece) -> Set[Hex]:
        """The hexes that its side knows to be under fire, or mined against it."""

    @abstractmethod
    def weapons_fire(self, unit: Piece) -> Iterable[Strike]:
        """Those of its attacks that only fire a weapon, at any enemy however far."""

    def peril(self, stance: Stance) -> float:
        """The share of itself that the move alone would cost it. Staying is infinite for a unit that can't stop."""
        return 0

    def bound_for(self, unit: Piece) -> Hex | None:
        """Where a unit whose work isn't fighting has to go."""
        return None

    def necessities(self, unit: Piece) -> Iterable[Request]:
        """What any player must do before the unit can move or fire at all."""
        return ()

    def is_settled(self, unit: Piece) -> bool:
        """Whether the veteran's orders to it show that it has chosen its place, so that no move need be weighed."""
        return False

    def must_choose(self, unit: Piece) -> bool:
        """Whether a move now would use up its attack."""
        return False

    def answers(self, decision: Awaited) -> Iterable[Request]:
        """The veteran's answers that are for no one unit, best first. It gives the first that is legal."""
        return ()

    def before_moving(self, unit: Piece) -> Iterable[Request]:
        """Orders that matter more than a move or a shot, best first."""
        return ()

    def before_striking(self, unit: Piece, best: Strike | None) -> Iterable[Request]:
        """Orders that improve on the unit's best attack, or take its place."""
        return ()

    def before_ending(self, unit: Piece, exposure: Callable[[Stance], float]) -> Iterable[Request]:
        """Orders for a unit with no move or attack worth making. `exposure` is to all known enemies."""
        return ()
