"""What every Heavy Gear move on a map shares: its order, the fire that it draws, and who is told of it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, Protocol, Self, TypeVar

from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action, Forecast
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, OfPiece
from rules.engine.ground.moving import Journey
from rules.engine.orders.deferred import AT_ONCE, defer
from rules.engine.view import TableView
from rules.heavy_gear.combat import snap
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.units.crew import F
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position
from rules.map.paths import MAX_WAYPOINTS, HexPath

Halt = Literal["sighting", "blocked", "hit", "skid", "watched", "asked", "pinned"]


@dataclass(frozen=True)
class SeenMoving(OfPiece[Fighter]):
    """Somebody else's move, as far as it was seen."""

    hexes: tuple[Hex, ...]
    end: Position | None  # None if it ended out of sight
    moved: bool  # or else it only turned, or was stopped where it stood


@dataclass(frozen=True)
class Travelled(Event, Generic[F]):
    """A move, as far as it went."""

    piece: F
    path: tuple[Hex, ...]  # the start first
    facing: Facing | None
    cost: int
    halt: Halt | None
    goal: Hex | None  # where it was going, if it stopped short of its own accord
    witnesses: tuple[frozenset[Side], ...] = field(compare=False)  # of each hex

    def told_to(self, audience: Audience) -> Self | SeenMoving | None:
        return self if audience.view.shares([self.piece.side]) else self.as_seen(audience.view)

    def as_seen(self, view: TableView) -> SeenMoving | None:
        seen = tuple(place for place, sides in zip(self.path, self.witnesses, strict=True) if view.shares(sides))
        return SeenMoving(self.piece, seen, view.position(self.piece), len(self.path) > 1) if seen else None


class _Routed(Protocol):
    @property
    def path(self) -> HexPath: ...


RoutedT = TypeVar("RoutedT", bound=_Routed)
TravelledT = TypeVar("TravelledT", bound=Travelled[Any])


class FollowPath(Action[RoutedT], command="move", by="piece"):
    """An order to move by the cheapest path through some waypoints."""

    piece: PieceId
    waypoints: tuple[Hex, ...] = ()
    press_on: bool = False  # don't stop on seeing a new enemy
    declared: Move | None = None  # its actions for the round, or evasion

    def way(self, plan: RoutedT) -> Sequence[Hex]:
        return plan.path.hexes

    def pressing_on(self) -> Self:
        return self.but(press_on=True)

    def forecast(self, view: TableView, plan: RoutedT) -> Forecast:
        return Forecast(plan, {})

    def rest(self, onward: tuple[Hex, ...]) -> Self | None:
        """The order to go on through those hexes, once fire has interrupted it."""
        return self.but(waypoints=onward[-MAX_WAYPOINTS:], declared=None)


class Passage(Journey[F, Halt]):
    """A move in progress, which zones of fire, new enemies and snap fire can halt. `rest` is as in `FollowPath`."""

    def __init__(
        self, ctx: ActionContext, piece: F, rest: Callable[[tuple[Hex, ...]], Action[Any] | None], *, press_on: bool
    ) -> None:
        super().__init__(ctx, piece)
        self._rest, self._press_on = rest, press_on

    @property
    def speed(self) -> int:
        """The hexes by which it defends on the way."""
        return self.piece.hexes_moved

    def is_stopped(self, before: F) -> bool:
        """Whether a hit that it has just taken ends the move."""
        return bool(self.piece.out_of_action)

    def after_step(self, new_enemies: Sequence[Piece]) -> Halt | None:
        if (halt := self.fired_on()) or not self.onward:
            return halt
        if new_enemies and not self._press_on:
            return "sighting"
        return "watched" if snap.chances(self.ctx.table, self.piece, self.speed) else None

    def fired_on(self, *, entering: bool = True, going_on: bool = True) -> Halt | None:
        """Each zone that is due attacks it."""
        before = self.piece
        if not zones.due(self.ctx.table, before, entering=entering):
            return None
        then = self._rest(self.onward) if going_on else None
        came_to = zones.draw_fire(self.ctx, self.defending(), entering=entering, then=then)
        return came_to if came_to == "asked" or self.is_stopped(before) else None

    def defending(self) -> F:
        """The piece as a zone finds it."""
        return self.piece

    def offer_snap_fire(self, halt: Halt | None) -> None:
        """Once it has stopped, its watchers may fire. The rest of a move that stopped for them waits."""
        if halt == "watched" and (rest := self._rest(self.onward)):
            defer(self.ctx, self.piece, rest, AT_ONCE)
        if self.hexes[1:] and halt != "asked":
            snap.offer(self.ctx, self.piece, self.speed)

    def result(
        self, kind: type[TravelledT], halt: Halt | None = None, cost: int = 0, facing: Facing | None = None
    ) -> TravelledT:
        goal = self.onward[-1] if halt in ("sighting", "blocked") else None
        return kind(self.piece, tuple(self.hexes), facing, cost, halt, goal, tuple(self.witnesses))
