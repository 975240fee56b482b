"""The moves to offer a vehicle on a map: one to each hex in its reach."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from rules.core.memo import memoised
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import points_of_interest
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.vehicle import MODES, Mode, Vehicle
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.movement.travel import DrivePlan
from rules.map.bearings import facing_nearest
from rules.map.hexes import Hex
from rules.map.paths import UNLIMITED, HexPath


class Destination(NamedTuple):
    """The order for one hex. It holds no router, which would refer back to the view that remembers it."""

    order: Drive
    vehicle: Vehicle  # in the mode that it will use
    path: HexPath

    def plan(self, view: TableView) -> DrivePlan:
        """One of the same cost as the order's own."""
        return DrivePlan(self.vehicle, _router(view, self.vehicle), self.path, hull_down=False)


@memoised
def drives(view: TableView, vehicle: Vehicle) -> Mapping[Hex, Destination]:
    """One search finds them all."""
    return {
        path.end: Destination(
            Drive(piece=vehicle.id, mode=drive.mode, waypoints=(path.end,), facing=path.facing), router.vehicle, path
        )
        for drive, router, path in ways(view, vehicle)
    }


def ways(view: TableView, vehicle: Vehicle, most: int = UNLIMITED) -> Iterator[tuple[Drive, Router, HexPath]]:
    """A path to each hex that costs no more than `most`, with an order that lacks only where to.

    It keeps its present mode where that will do, and ends facing whatever matters most.
    """
    taken, sights = {require_position(view, vehicle).hex}, tuple(points_of_interest(view, vehicle))
    found = _paths_found(view, vehicle)
    for mode in sorted(MODES, key=lambda mode: mode != vehicle.current_mode):
        standing_still = Drive(piece=vehicle.id, mode=None if mode == vehicle.current_mode else mode)
        for _, plan in with_plans(view, [standing_still]):
            router = _router(view, plan.vehicle)
            if (mode, most) not in found:
                found[mode, most] = router.ways(lambda place: facing_nearest(place, sights), most, apart_from=taken)
            taken.update(found[mode, most])
            yield from ((standing_still, router, path) for path in found[mode, most].values())


def detours(view: TableView, vehicle: Vehicle, via: Hex, most: int) -> Iterator[tuple[Router, HexPath]]:
    """The long way to each hex, going through `via` and ending as `ways` does. The vehicle is in the mode to use."""
    router, sights = _router(view, vehicle), tuple(points_of_interest(view, vehicle))
    paths = router.long_ways(via, lambda place: facing_nearest(place, sights), most)
    return ((router, path) for place, path in paths.items() if place != require_position(view, vehicle).hex)


def _router(view: TableView, vehicle: Vehicle) -> Router:
    """For a move to another hex, which begins by rising from hull-down."""
    return Router(view, vehicle, extra=rules_of(view).driving.hull_down * vehicle.hull_down)


@memoised
def _paths_found(view: TableView, vehicle: Vehicle) -> dict[tuple[Mode, int], dict[Hex, HexPath]]:
    """Without their routers, which refer to the view, and so would leave it for the garbage collector to find."""
    return {}
