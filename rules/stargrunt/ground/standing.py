"""Moves units on the map, and updates their cover and passengers."""

from collections.abc import Sequence
from itertools import pairwise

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
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit


def passengers(table: Table, vehicle: Unit) -> list[Squad]:
    return [squad for squad in table.every(Squad) if squad.aboard == vehicle.id]


def go(ctx: ActionContext, unit: Unit, hexes: Sequence[Hex], facing: Facing | None = None) -> None:
    """Take a unit along some hexes, the start first, heedless of mines. A vehicle faces the way it last moved."""
    journey = Journey[None](ctx, unit)
    journey.follow([Position(hex=far, facing=facing_toward(near, far)) for near, far in pairwise(hexes)])
    if facing:
        journey.turn(facing)
    journey.record()
    settle(ctx)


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
