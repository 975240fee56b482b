"""How a squad moves, rides and takes damage."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.infantry import losses, marching, riding
from rules.heavy_gear.infantry.losses import Losses
from rules.heavy_gear.infantry.marching import March
from rules.heavy_gear.infantry.riding import Disembark, Embark
from rules.heavy_gear.infantry.squad import Infantry
from rules.heavy_gear.kinds.conduct import ConductOnFoot, Gait, Impact, conduct
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.speed_bands import band_of
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.options import MoveOptions
from rules.heavy_gear.units import crew, readiness
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import HexPath


class InfantryConduct(ConductOnFoot[Infantry]):
    """A squad's moves and damage: it has a few movement points and no facing, and loses troopers."""

    def suffer(self, ctx: ActionContext, impact: Impact) -> Losses:
        return losses.take(ctx, self.piece, impact.damage, each=impact.sweeps)

    def gaits(self) -> list[Gait]:
        return [Gait(marching.costs(self.table), marching.allowance(self.table))]

    def points_left(self) -> int:
        return marching.left(self.table, self.piece)

    def moves(self, view: TableView) -> Iterator[Action[Any]]:
        squad = self.piece
        if crew.carrier(view, squad):
            yield self.alighting()
            return
        yield from (self.boarding(it) for it in view.every(Vehicle) if it.carrier and it.side == squad.side)
        yield from super().moves(view)

    def moves_from(self, view: TableView, at: Position) -> Iterator[Action[Any]]:
        return (self.walk([path.end]) for path in marching.ways(view, self.piece))

    def declarations(self) -> Iterator[Action[Any]]:
        return (Move(movers=(self.piece.id,), hexes=hexes) for hexes in range(rules_of(self.table).infantry.mp + 1))

    def ways(self, view: TableView, most: int) -> Iterator[tuple[HexPath, Infantry]]:
        after = cache(lambda cost, entered: marching.charged(view, self.piece, cost, entered))
        return ((path, after(path.cost, len(path.steps) - 1)) for path in marching.ways(view, self.piece, most))

    def walk(self, waypoints: Sequence[Hex], *, press_on: bool = False) -> March:
        return March(piece=self.piece.id, waypoints=waypoints, press_on=press_on)

    def shifts(self, move: MoveOptions) -> bool:
        return bool(move.hexes)

    def overrules_map(self, move: MoveOptions) -> bool:
        return bool(move.hexes or (self.piece.turn.moved and (move.hexes == 0 or move.pace == "still")))

    def declaring(self, move: MoveOptions) -> Infantry:
        squad, most = self.piece, rules_of(self.table).infantry.mp
        if move.evasive or (move.actions or 1) > 1:
            raise Refusal(f"{squad.name} is a squad: it has one action, and can't evade. A command point buys another.")
        if (hexes := 0 if move.hexes is None and move.pace == "still" else move.hexes) is None:
            return squad
        readiness.require_outside(self.table, squad)
        if hexes > most:
            raise Refusal(f"{squad.name} moves {most} hexes at most. Give fewer.")
        return squad.but(advance=squad.advance.but(hexes=hexes, band=band_of(hexes, most)))

    def boarding(self, vehicle: Fighter) -> Embark:
        return Embark(squad=self.piece.id, carrier=vehicle.id)

    def alighting(self) -> Disembark:
        return Disembark(squad=self.piece.id)

    def lose_ride(self, ctx: ActionContext, *, wrecked: bool) -> None:
        carrier = crew.carrier(self.table, self.piece)
        assert carrier is not None
        (riding.throw_out if wrecked else riding.set_down)(ctx, self.piece, carrier)


conduct.register(Infantry, InfantryConduct)
