"""The interface through which shared rules move a fighter and hurt it, whatever its kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from typing import Any, ClassVar, Generic, NamedTuple

from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.models.fighter import Fighter, Location
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.movement.options import DriveOptions, MoveOptions
from rules.heavy_gear.units.crew import F
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position
from rules.map.paths import HexPath
from rules.map.step_costs import StepCosts


class Gait(NamedTuple):
    """One way of crossing the map."""

    costs: StepCosts
    per_round: float  # what it can pay in a round, and still attack


class Impact(NamedTuple):
    """A hit, as it arrives."""

    damage: int
    location: Location = "torso"
    push: int | None = None  # the margin of a ballistic one
    frontal: bool = False
    sweeps: bool = False  # as its weapon does


class Conduct(ABC, Generic[F]):
    """One fighter on one table. Each kind registers a subclass with `conduct`."""

    drives: ClassVar[bool] = False  # its path and its turns are its own to choose, and are paid for

    def __init__(self, piece: F, table: Table) -> None:
        self.piece, self.table = piece, table

    @abstractmethod
    def suffer(self, ctx: ActionContext, impact: Impact) -> Aftermath: ...

    @abstractmethod
    def gaits(self) -> Sequence[Gait]: ...

    def objection_to(self, place: Hex) -> str | None:
        """Why it can't stand there, in words that follow the hex's name."""
        return None

    @abstractmethod
    def is_stuck(self) -> bool:
        """Whether it can move no more this round."""

    def require_move_off(self) -> None:
        """Refuse unless it could move one hex more, off the map's edge."""
        if not self.has_a_step():
            raise Refusal(f"{self.piece.name} has no movement left to leave with. It can go next round.")

    def has_a_step(self) -> bool:
        """Whether it can pay for one more hex of the map."""
        return not self.is_stuck()

    def peril(self, place: Hex, after: F) -> float:
        """The share of itself that ending its turn there would cost it, with no enemy's help. It may be infinite."""
        return 0

    def finish(self, ctx: ActionContext, *, round_over: bool) -> None:
        """Do what becomes of it when its turn is over. Once the round is, nobody can be asked anything."""
        speeds.note_if_still(ctx, self.piece)

    def moves(self, view: TableView) -> Iterable[Action[Any]]:
        """The moves to offer it."""
        if at := view.position(self.piece):
            return self.moves_from(view, at)
        return () if self.piece.turn.moved else self.declarations()

    @abstractmethod
    def moves_from(self, view: TableView, at: Position) -> Iterator[Action[Any]]:
        """Those on a map."""

    @abstractmethod
    def declarations(self) -> Iterator[Action[Any]]:
        """Those that say how it moves, where no map measures that."""

    @abstractmethod
    def ways(self, view: TableView, most: int) -> Iterator[tuple[HexPath, F]]:
        """A path to each hex in its reach, and the piece as that leaves it: the same object, where that is equal.

        It need look no farther than `most` hexes of open ground.
        """

    @abstractmethod
    def order(self, waypoints: Sequence[Hex], facing: Facing | None, options: DriveOptions) -> Action[Any]:
        """The order to move on a map. It has a `declared` field."""

    def order_for(self, place: Hex, facing: Facing | None, after: F) -> Action[Any]:
        """The order for one of its `ways`."""
        return self.order([place], facing, DriveOptions())

    @abstractmethod
    def shifts(self, move: MoveOptions) -> bool:
        """Whether that declaration takes it from the spot where it is."""

    @abstractmethod
    def overrules_map(self, move: MoveOptions) -> bool:
        """Whether that declaration says something that a map would measure."""

    def boarding(self, vehicle: Fighter) -> Action[Any]:
        """The order to get into the vehicle."""
        raise Refusal(f"{self.piece.name} can't get into a vehicle. Name a character or a squad.")

    def alighting(self) -> Action[Any]:
        """The order to get out again."""
        raise Refusal(f"{self.piece.name} is in no vehicle. Name a character or a squad.")

    def lose_ride(self, ctx: ActionContext, *, wrecked: bool) -> None:
        """Do what becomes of a passenger whose carrier is destroyed, or taken off the table."""
        raise NotImplementedError

    def stands_up(self, move: MoveOptions) -> bool:
        return False

    @abstractmethod
    def declaring(self, move: MoveOptions) -> F:
        """The piece once it has declared that pace or speed. One that it can't manage is refused."""


class ConductOnFoot(Conduct[F]):
    """A kind that has no facing or mode."""

    @abstractmethod
    def points_left(self) -> int:
        """What it can still pay for on a map this round."""

    @abstractmethod
    def walk(self, waypoints: Sequence[Hex], *, press_on: bool = False) -> Action[Any]: ...

    def is_stuck(self) -> bool:
        return not self.points_left() if self.table.position(self.piece) else self.piece.turn.moved

    def order(self, waypoints: Sequence[Hex], facing: Facing | None, options: DriveOptions) -> Action[Any]:
        if facing or options.are_for_vehicles or not waypoints:
            raise Refusal(f"{self.piece.name} is on foot, with no facing or mode. Give only a hex, as in to:K7.")
        return self.walk(waypoints, press_on=options.press_on)


@singledispatch
def conduct(piece: Fighter, table: Table) -> Conduct[Any]:
    raise TypeError(f"no conduct is registered for {type(piece).__name__}")
