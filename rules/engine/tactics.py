"""The interface through which a game rates its units' moves and attacks for the computer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rules.core.piece import Piece
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import Position


class Stance(NamedTuple):
    """A unit as it would stand after a move."""

    unit: Piece
    at: Position
    motion: Any  # the game's own account of how it got there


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
    def moves(self, unit: Piece) -> Iterable[Stance]:
        """Everywhere else that it can get to now, at no more than combat speed."""

    @abstractmethod
    def move_order(self, stance: Stance) -> Action[Any]: ...

    @abstractmethod
    def rounds_to(self, unit: Piece, goal: Hex) -> Callable[[Hex], float]:
        """How long the unit would take from any hex to the goal."""

    @abstractmethod
    def strikes(self, unit: Piece) -> Iterable[Strike]:
        """Its attacks from where it stands, with their exact odds."""

    @abstractmethod
    def firepower(self, stance: Stance, target: Piece) -> float:
        """The share of the target that it could expect to put out of action from there, in this activation."""

    @abstractmethod
    def exposure(self, stance: Stance, enemy: Piece, place: Hex) -> float:
        """The share of itself that it could expect to lose there to an enemy now at `place`, who may yet move."""

    def necessities(self, unit: Piece) -> Iterable[Request]:
        """What any player must do before the unit can move or fire at all."""
        return ()

    def must_choose(self, unit: Piece) -> bool:
        """Whether a move now would use up its attack."""
        return False

    def answers(self, decision: Awaited) -> Iterable[Request]:
        """The veteran's answers that are for no one unit, best first. It gives the first that is legal."""
        return ()

    def before_moving(self, unit: Piece) -> Iterable[Request]:
        """The same, for what matters more than a move or a shot."""
        return ()

    def before_striking(self, unit: Piece, best: Strike | None) -> Iterable[Request]:
        """The same, for what improves on its best attack, or takes its place."""
        return ()

    def before_ending(self, unit: Piece, exposure: Callable[[Stance], float]) -> Iterable[Request]:
        """The same, for a unit with no move or attack worth making. `exposure` is to all known enemies."""
        return ()
