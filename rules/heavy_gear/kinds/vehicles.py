"""How a vehicle moves and takes damage."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout, require_position
from rules.engine.view import TableView
from rules.engine.viewing import as_view
from rules.heavy_gear.damage.systems import Wreckage, wreck
from rules.heavy_gear.kinds.conduct import Conduct, Gait, Impact, conduct
from rules.heavy_gear.models.vehicle import MODES, Mode, Vehicle
from rules.heavy_gear.movement import destinations, terrain
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.options import DriveOptions, MoveOptions
from rules.heavy_gear.movement.routes import Leg, Router, points_per_mp
from rules.heavy_gear.units import crew
from rules.map.hexes import FACINGS, Facing, Hex
from rules.map.layout import Position
from rules.map.paths import HexPath

MOST_HEXES = 30  # that a menu offers to declare


class VehicleConduct(Conduct[Vehicle]):
    """A vehicle's moves and damage: it has modes, a facing and movement points, and dice say where it is hit."""

    drives = True

    def suffer(self, ctx: ActionContext, impact: Impact) -> Wreckage:
        wreckage = wreck(ctx, self.piece, impact.damage, frontal=impact.frontal)
        for rider in crew.passengers(ctx.table, self.piece) if wreckage.downed == "destroyed" else ():
            conduct(rider, ctx.table).lose_ride(ctx, wrecked=True)
        return wreckage

    def gaits(self) -> list[Gait]:
        vehicle = self.piece
        return [
            Gait(
                terrain.step_costs(self.table, vehicle, mode, frozenset(), roads_only=False),
                vehicle.speed(mode).combat * points_per_mp(self.table),
            )
            for mode in MODES
            if vehicle.speed(mode).top
        ]

    def objection_to(self, place: Hex) -> str | None:
        return terrain.objection(self.table, self.piece, self.piece.current_mode, place)

    def is_stuck(self) -> bool:
        return self.piece.damage.immobilised

    def has_a_step(self) -> bool:
        table, vehicle = self.table, self.piece
        view = as_view(table, vehicle.owner)
        on_road = layout(table).terrain.has_road(require_position(table, vehicle).hex)
        return not self.is_stuck() and Router(view, vehicle).left(on_road=on_road) > 0

    def moves_from(self, view: TableView, at: Position) -> Iterator[Action[Any]]:
        unit = self.piece
        yield from (destination.order for destination in destinations.drives(view, unit).values())
        yield from (Drive(piece=unit.id, facing=other) for other in FACINGS if other != at.facing)
        yield Drive(piece=unit.id, hull_down=not unit.hull_down)
        yield Drive(piece=unit.id, top=not unit.top_speed)
        yield from (Drive(piece=unit.id, mode=mode) for mode in MODES if mode != unit.current_mode)

    def declarations(self) -> Iterator[Action[Any]]:
        yield Move(movers=(self.piece.id,), hexes=0)
        for mode in MODES:
            most = min(self.piece.speed(mode).top, MOST_HEXES)
            yield from (Move(movers=(self.piece.id,), hexes=hexes + 1, mode=mode) for hexes in range(most))

    def ways(self, view: TableView, most: int) -> Iterator[tuple[HexPath, Vehicle]]:
        after: dict[tuple[Mode | None, Leg], Vehicle] = {}
        for drive, router, path in destinations.ways(view, self.piece, most):
            if (key := (drive.mode, router.leg(path))) not in after:
                after[key] = router.charged(router.vehicle, key[1])
            yield path, after[key]

    def order(self, waypoints: Sequence[Hex], facing: Facing | None, options: DriveOptions) -> Drive:
        return Drive(piece=self.piece.id, waypoints=waypoints, facing=facing, **options.options(DriveOptions))

    def order_for(self, place: Hex, facing: Facing | None, after: Vehicle) -> Drive:
        return self.order(
            [place], facing, DriveOptions(mode=None if after.mode == self.piece.current_mode else after.mode)
        )

    def shifts(self, move: MoveOptions) -> bool:
        return bool(move.hexes)

    def overrules_map(self, move: MoveOptions) -> bool:
        stops = move.hexes == 0 or move.pace == "still"
        return bool(move.hexes or move.mode or (stops and self.piece.driving.entered))

    def declaring(self, move: MoveOptions) -> Vehicle:
        vehicle, hexes = self.piece, 0 if move.hexes is None and move.pace == "still" else move.hexes
        if hexes is None and not move.mode:
            return vehicle
        modes: list[Mode] = [move.mode] if move.mode else [vehicle.current_mode, "walk", "ground"]
        if hexes is None:  # a change of mode alone keeps what it can of the last speed
            return vehicle.but(mode=move.mode, hexes=min(vehicle.hexes_moved, vehicle.speed(modes[0]).top))
        for mode in modes:
            if hexes <= vehicle.speed(mode).top:
                return vehicle.but(mode=mode, hexes=hexes)
        top = max(vehicle.speed(mode).top for mode in modes)
        raise Refusal(
            f"{vehicle.name}'s top speed is {top}{f' in {move.mode} mode' if move.mode else ''}. Give fewer hexes."
        )


conduct.register(Vehicle, VehicleConduct)
