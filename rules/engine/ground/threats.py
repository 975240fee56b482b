"""Where a side can expect its enemies to be."""

from rules.core.piece import Piece
from rules.engine.ground.placing import layout, standing
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.map.edges import zone
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY


def enemies_seen(view: Table, piece: Piece) -> list[tuple[Piece, Hex]]:
    return [(other, at.hex) for other, at in standing(view) if other.side != piece.side and not other.out_of_action]


def known_enemies(view: Table, piece: Piece) -> list[Hex]:
    """Where its enemies are seen, and where others were last known."""
    contacts = layout(view).known_by(EVERYBODY).contacts
    return [*(place for _, place in enemies_seen(view, piece)), *(contact.hex for contact in contacts)]


def points_of_interest(view: TableView, piece: Piece) -> list[Hex]:
    """Where its enemies are seen, or else were last known, or else where they will come from."""
    if known := [place for _, place in enemies_seen(view, piece)] or known_enemies(view, piece):
        return known
    hex_map = layout(view).terrain
    homes = [place for edge in view.enemy_edges(piece.side) for place in zone(hex_map, edge)]
    return homes or list(view.objectives) or [hex_map.middle]
