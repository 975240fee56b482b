"""Reading and changing where pieces stand."""

from collections.abc import Sequence

from rules.core.memo import memoised
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.interfaces.ruleset import partners, passengers, ruleset_of, unit_ids
from rules.engine.models.state import Table
from rules.map.bearings import facing_toward
from rules.map.hexes import Facing, Hex
from rules.map.layout import Layout, Position
from rules.map.terrain import Terrain

SPREAD = 20  # hexes: how far from the one named a piece may be put


def layout(table: Table) -> Layout:
    if table.map is None:
        raise Refusal("This table has no map. /map new makes one, and /map import brings yours.")
    return table.map


@memoised
def standing(table: Table) -> Sequence[tuple[Piece, Position]]:
    """Every piece on the map, with a pilot and their vehicle counted once."""
    pilots = {piece.pilot_id for piece in table.pieces.values()}
    placed = ((piece, table.position(piece)) for piece in table.pieces.values() if piece.id not in pilots)
    return tuple((piece, position) for piece, position in placed if position)


def require_position(table: Table, piece: Piece) -> Position:
    if position := layout(table).positions.get(piece.id):
        return position
    raise Refusal(f"{piece.name} isn't on the map. Put it there with /map place.")


def objection(table: Table, piece: Piece, place: Hex) -> str | None:
    """Why the piece can't be put in that hex of the map, in words that follow the hex's name."""
    if layout(table).terrain.space != piece.spaceborne:
        if piece.spaceborne:
            return "is on the ground, and it flies only in space"
        return "is in space, where only spacecraft go"
    if layout(table).terrain.terrain_at(place) is Terrain.IMPASSABLE:
        return "is impassable"
    return ruleset_of(piece).objection_to(table, piece, place)


def free_hex(table: Table, piece: Piece, near: Hex) -> Hex:
    """The nearest empty hex that will take the piece, and of those a dry one, or with none `near` itself."""
    hex_map, taken = layout(table).terrain, {at.hex for other, at in standing(table) if other.id != piece.id}
    nearest_first = sorted(hex_map.within(near, SPREAD), key=lambda at: (near.distance(at), hex_map.is_wet(at)))
    return next((place for place in nearest_first if place not in taken and not objection(table, piece, place)), near)


def position_for(table: Table, piece: Piece, place: Hex, facing: Facing | None = None) -> Position:
    """How the piece would stand in that hex, by default facing the middle. A hex that won't take it is refused."""
    hex_map = layout(table).terrain
    hex_map.require(place)
    if reason := objection(table, piece, place):
        raise Refusal(f"{place} {reason}. Put {piece.name} somewhere else.")
    return Position(hex=place, facing=(facing or facing_toward(place, hex_map.middle)) if piece.driven else None)


def stand(ctx: ActionContext, piece: Piece, position: Position) -> None:
    """Put the piece there, with any pilot."""
    now = layout(ctx.table)
    moved = {p.id: position if p.driven else Position(hex=position.hex) for p in partners(ctx.table, piece)}
    ctx.change(map=now.but(positions=now.positions | moved, sides=tuple(dict.fromkeys([*now.sides, piece.side]))))


def to_deploy(table: Table, side: Side) -> list[Piece]:
    """The side's units that have no hex, and ride in no other."""
    units = [table.pieces[unit] for unit in unit_ids(table, table.pieces.values())]
    riders = {rider.id for unit in units for rider in passengers(table, unit)}
    return [unit for unit in units if unit.side == side and not (table.position(unit) or unit.id in riders)]
