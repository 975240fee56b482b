"""Reading and changing where pieces stand."""

from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.ruleset import partners
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.map.layout import Layout, Position


def layout(table: Table) -> Layout:
    if table.map is None:
        raise Refusal("This table has no map. /map new makes one, and /map import brings yours.")
    return table.map


def standing(table: Table) -> list[tuple[Piece, Position]]:
    """Every piece on the map, with a pilot and their vehicle counted once."""
    pilots = {getattr(piece, "pilot", None) for piece in table.pieces.values()}
    placed = ((piece, table.position(piece)) for piece in table.pieces.values() if piece.id not in pilots)
    return [(piece, position) for piece, position in placed if position]


def require_position(table: Table, piece: Piece) -> Position:
    if position := layout(table).positions.get(piece.id):
        return position
    raise Refusal(f"{piece.name} isn't on the map. Put it there with /map place.")


def stand(scene: Scene, piece: Piece, position: Position) -> None:
    """Put the piece there, with any pilot."""
    now = layout(scene.table)
    moved = {p.id: position if p.driven else Position(hex=position.hex) for p in partners(scene.table, piece)}
    scene.change(map=now.but(positions=now.positions | moved, sides=tuple(dict.fromkeys([*now.sides, piece.side]))))
