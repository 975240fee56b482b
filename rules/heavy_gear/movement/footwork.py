"""What every move on foot shares: its order, its reach and its first step."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from pydantic import Field

from rules.core.refusals import Refusal
from rules.engine.ground.placing import require_position
from rules.engine.view import TableView
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement.passage import FollowPath, Halt, Passage, RoutedT
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.units.crew import F
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import HexPath, Mover, Step, find_path, reach
from rules.map.step_costs import StepCosts


class MoveOnFoot(FollowPath[RoutedT]):
    """An order to move a piece that has no facing, and so nothing to do after its last hex."""

    waypoints: Annotated[tuple[Hex, ...], Field(min_length=1)]

    def rest(self, onward: tuple[Hex, ...]) -> Self | None:
        return super().rest(onward) if onward else None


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


class Footwork(Passage[F]):
    """A move on foot in progress. A zone that it starts in attacks before its first step."""

    def go(self, path: HexPath) -> tuple[Halt | None, HexPath]:
        """Returns what stopped it, and as much of the path as it covered. It defends at the speed that it has now."""
        halt = self.follow([Position(hex=place) for place in path.hexes[1:]])
        self.record()
        self.offer_snap_fire(halt)
        return halt, path.stopped_after(len(self.hexes) - 1)

    def before_step(self, step: Position) -> Halt | None:
        return None if self.hexes[1:] else self.fired_on(entering=False)
