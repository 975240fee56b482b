"""The moves to offer a vehicle on a map: one to each hex in its reach, and those that it makes on the spot."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.piece import Piece
from rules.engine.decisions import with_plans
from rules.engine.ground.placing import layout, require_position, standing
from rules.engine.view import TableView
from rules.heavy_gear.models.vehicle import MODES, Vehicle
from rules.heavy_gear.movement.drive import HULL_DOWN_COST, Drive
from rules.map.bearings import facing_toward
from rules.map.edges import zone
from rules.map.hexes import FACINGS, Hex
from rules.map.layout import EVERYBODY


def drives(view: TableView, vehicle: Vehicle) -> Iterator[Drive]:
    """In its present mode where that will do, and facing whatever matters most."""
    taken, sights = {require_position(view, vehicle).hex}, points_of_interest(view, vehicle)
    for mode in sorted(MODES, key=lambda mode: mode != vehicle.current_mode):
        standing_still = Drive(piece=vehicle.id, mode=None if mode == vehicle.current_mode else mode)
        for _, plan in with_plans(view, [standing_still]):
            router = replace(plan.router, extra=HULL_DOWN_COST * vehicle.hull_down)
            for place, path in router.ways(lambda place: facing_toward(place, min(sights, key=place.distance))).items():
                if place not in taken:
                    taken.add(place)
                    yield standing_still.but(waypoints=(place,), facing=path.facing)


def manoeuvres(view: TableView, vehicle: Vehicle) -> Iterator[Drive]:
    facing = require_position(view, vehicle).facing
    yield from (Drive(piece=vehicle.id, facing=other) for other in FACINGS if other != facing)
    yield Drive(piece=vehicle.id, hull_down=not vehicle.hull_down)
    yield Drive(piece=vehicle.id, top=not vehicle.top_speed)
    yield from (Drive(piece=vehicle.id, mode=mode) for mode in MODES if mode != vehicle.current_mode)


def points_of_interest(view: TableView, piece: Piece) -> list[Hex]:
    """Where its enemies are seen, or else were last known, or else where they will come from."""
    ground, battle = layout(view), view.battle
    seen = [at.hex for other, at in standing(view) if other.side != piece.side and not other.out_of_action]
    contacts = [contact.hex for contact in ground.known_by(EVERYBODY).contacts]
    edges = [force.edge for side, force in battle.forces.items() if side != piece.side] if battle else []
    homes = [place for edge in edges if edge for place in zone(ground.terrain, edge)]
    objectives = list(battle.objectives) if battle else []
    return seen or contacts or homes or objectives or [Hex(ground.terrain.width // 2, ground.terrain.height // 2)]
