"""Moves units on the map, and updates their cover and passengers."""

from collections.abc import Sequence
from itertools import pairwise

from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.engine.ground.moving import Journey
from rules.engine.ground.placing import layout, stand
from rules.engine.models.state import Table
from rules.map.bearings import facing_toward
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position
from rules.stargrunt.ground.markers import markers, remove_exposed_dummies
from rules.stargrunt.ground.sight import on_the_ground
from rules.stargrunt.ground.terrain import going, land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.fields import entered
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import Minefield
from rules.stargrunt.models.unit import Unit


def passengers(table: Table, vehicle: Unit) -> list[Squad]:
    return [squad for squad in table.every(Squad) if squad.aboard == vehicle.id]


class Going(Journey[Unit, list[Minefield]]):
    """A unit's move in progress. Mines stop it where it comes into them or, if that is taken, in the next free hex."""

    def __init__(self, ctx: ActionContext, unit: Unit, *, dismounting: bool = False) -> None:
        super().__init__(ctx, unit)
        self._dismounting = dismounting

    def go(self, hexes: Sequence[Hex], facing: Facing | None = None) -> list[Minefield]:
        """Follow the hexes, the start first, and return the fields that stopped it. It faces the way it last moved."""
        fields = self.follow([Position(hex=far, facing=facing_toward(near, far)) for near, far in pairwise(hexes)])
        if facing and not fields:
            self.turn(facing)
        self.record()
        settle(self.ctx)
        return fields or []

    def after_step(self, new_enemies: Sequence[Piece]) -> list[Minefield] | None:
        table, unit = self.ctx.table, self.piece
        if not (fields := entered(table, unit, self.hexes, dismounting=self._dismounting)):
            return None
        taken = any(at == self.hexes[-1] and other.id != unit.id for other, at in on_the_ground(table))
        return None if taken and self.onward else fields


def settle(ctx: ActionContext) -> None:
    """Passengers go where their vehicle does, cover is the hex's, and a dummy in plain sight is removed."""
    table = ctx.table
    if table.map is None:
        return
    for squad in table.every(Squad):
        vehicle = table.get(squad.aboard, Afv)
        if vehicle and (at := table.position(vehicle)) and table.position(squad) != Position(hex=at.hex):
            stand(ctx, squad, at)
    for unit, place in on_the_ground(ctx.table):
        if unit.cover != (cover := land_of(table).cover(place)):
            ctx.put(unit.but(cover=cover))
    remove_exposed_dummies(ctx)


def objection(table: Table, unit: Unit, place: Hex) -> str | None:
    """Why a unit can't be put in that hex, in words that follow the hex's name."""
    hex_map = layout(table).terrain
    if unit.riding:
        return "isn't where its vehicle is"
    if hex_map.terrain_at(place) not in going(rules_of(table), unit) and not hex_map.has_road(place):
        return f"is {hex_map.terrain_at(place)}, which it can't enter"
    holder = next((other for other, at in on_the_ground(table) if at == place and other.id != unit.id), None)
    if holder:
        return f"holds {holder.name}"
    return "holds a marker" if any(it.hex == place and it.side != unit.side for it in markers(table)) else None
