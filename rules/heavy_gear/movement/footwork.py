"""What every move on foot shares: its reach, and what it sees or runs into on the way."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground.moving import Journey
from rules.engine.ground.placing import require_position
from rules.engine.orders.deferred import AT_ONCE, defer
from rules.engine.view import TableView
from rules.heavy_gear.combat import snap
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement.travel import Halt, SeenMoving, seen_moving
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.units.crew import F
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import MAX_WAYPOINTS, HexPath, Mover, Step, find_path, reach
from rules.map.step_costs import StepCosts


@dataclass(frozen=True)
class MovedOnFoot(Event, Generic[F]):
    """A move on foot, as far as it went."""

    piece: F
    path: tuple[Hex, ...]  # the start first
    cost: int
    halt: Halt | None = None
    goal: Hex | None = None  # where it was going, if it stopped short of its own accord
    witnesses: tuple[frozenset[Side], ...] = field(default=(), compare=False)  # of each hex

    def told_to(self, audience: Audience) -> "MovedOnFoot[F] | SeenMoving | None":
        view = audience.view
        return self if view.shares([self.piece.side]) else seen_moving(view, self.piece, self.path, self.witnesses)


def mover(view: TableView, piece: Fighter) -> Mover:
    return Mover(require_position(view, piece).hex, None, avoid=zones.under_fire(view))


def route(view: TableView, piece: Fighter, costs: StepCosts, waypoints: Sequence[Hex]) -> HexPath:
    """The cheapest path through the waypoints, whether or not the piece can pay for it."""
    path = find_path(costs, mover(view, piece), waypoints)
    if path is None:
        raise Refusal(f"{piece.name} has no way to {waypoints[-1]}, for cliffs or walls. Name another hex.")
    if not path.steps[1:]:
        raise Refusal(f"{piece.name} is in {path.end} already. Name another hex.")
    return path


def ways(view: TableView, piece: Fighter, costs: StepCosts, left: int, *, may_step: bool) -> Iterator[HexPath]:
    """A path to each hex that it can pay for and, if it `may_step`, to any other beside it."""
    walker = mover(view, piece)
    found = reach(costs, walker, left)
    yield from filter(None, (found.path(place) for place in found.costs if place != walker.start))
    for _, place, cost in costs.exits(walker.start) if may_step else ():
        if place not in found.costs:
            yield HexPath((Step(walker.start, None, 0), Step(place, None, cost)), None, cost)


class Footwork(Journey[Halt], Generic[F]):
    """A move in progress. `rest` makes the order to go on through some hexes, if fire interrupts it."""

    def __init__(
        self, ctx: ActionContext, walker: F, rest: Callable[[tuple[Hex, ...]], Action[Any]], *, press_on: bool
    ) -> None:
        super().__init__(ctx, walker)
        self.walker, self._rest, self._press_on = walker, rest, press_on  # as it set out

    def go(self, path: HexPath) -> Halt | None:
        """Follow the path, and say what stopped it if anything did. It defends at the speed that it has now."""
        ctx, onward = self.ctx, path.hexes[1:]
        halt = self._fired_on(onward, entering=False) or self.follow([Position(hex=place) for place in onward])
        self.record()
        piece = ctx.latest(self.walker)
        if halt == "watched":
            defer(ctx, piece, self._rest(path.hexes[len(self.hexes) :][-MAX_WAYPOINTS:]), AT_ONCE)
        if self.hexes[1:] and halt != "asked":
            snap.offer(ctx, piece, piece.hexes_moved)
        return halt

    def after_step(self, new_enemies: Sequence[Piece], onward: tuple[Hex, ...]) -> Halt | None:
        if (halt := self._fired_on(onward, entering=True)) or not onward:
            return halt
        if new_enemies and not self._press_on:
            return "sighting"
        piece = self.ctx.latest(self.walker)
        return "watched" if snap.chances(self.ctx.table, piece, piece.hexes_moved) else None

    def is_stopped(self, hit: F) -> bool:
        """Whether what has become of it ends the move."""
        return bool(hit.out_of_action)

    def _fired_on(self, onward: tuple[Hex, ...], *, entering: bool) -> Halt | None:
        rest = self._rest(onward[-MAX_WAYPOINTS:]) if onward else None
        came_to = zones.draw_fire(self.ctx, self.walker, entering=entering, then=rest)
        return came_to if came_to == "asked" or self.is_stopped(self.ctx.latest(self.walker)) else None
