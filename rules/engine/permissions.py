"""Who may do and see what."""

from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.refusals import NeedsAgreement, Refusal
from rules.core.text import listed
from rules.engine.scene import Scene
from rules.engine.state import Table


def controls(table: Table, user: UserId, piece: Piece) -> bool:
    """Whether the user acts for the piece and reads its whole card. With no GM, strays are anybody's."""
    if user in table.gms and table.session:
        # Anybody can start a session as its GM, which opens no secret until its owner sits down there.
        return not piece.hidden or piece.owner is None or piece.owner in table.session.seats
    return piece.owner == user or (piece.owner is None and not table.gms)


def sees(table: Table, user: UserId, piece: Piece) -> bool:
    return not piece.hidden or controls(table, user, piece)


def require_control(scene: Scene, piece: Piece) -> None:
    if not controls(scene.table, scene.actor.id, piece):
        holder = scene.table.name(piece.owner) if piece.owner else "the GM"
        fresh = f", or add your own as “new {piece.profile}”" if piece.profile else ""
        raise Refusal(f"{piece.name} belongs to {holder}. Name a piece of yours{fresh}.")


def require_gm(scene: Scene, wish: str, **pinned: object) -> None:
    """Allow the GM or, with none, a player who is alone or has another's agreement.

    `wish` follows "only the GM can" and "asks to", and is shown to the table.
    """
    require_gm_or_player(scene, wish)
    others = [user for user in scene.session.seated if user != scene.actor.id]
    if not scene.table.gms and others and not scene.actor.seconded_by:
        raise NeedsAgreement("make a correction in secret" if scene.secret else wish, **pinned)


def require_gm_or_player(scene: Scene, wish: str) -> None:
    """Allow the GM or, with none, anybody who is seated."""
    gms = scene.table.gms
    if gms and scene.actor.id not in gms:
        raise Refusal(f"Only the GM can {wish}. Ask {listed(map(scene.table.name, gms), 'or', most=4)}.")
    if scene.actor.id not in scene.session.seated:
        raise Refusal(f"Only somebody at this table can {wish}. Take a seat with /session join.")


def require_correction(scene: Scene, piece: Piece, wish: str, /, **pinned: object) -> None:
    """A piece's controller may correct it. With no GM to watch, another player must agree."""
    require_control(scene, piece)
    if not scene.table.gms:
        require_gm(scene, wish, **pinned)
