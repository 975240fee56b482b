"""Who may do and see what."""

from collections.abc import Iterable

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Question, Refusal
from rules.core.text import listed
from rules.engine.request import Request
from rules.engine.state import P, Table
from rules.engine.turns.battle import is_computer
from rules.map.layout import EVERYBODY


class NeedsAgreement(Question):
    """With no GM, another player must agree. `wish` follows "asks to", and is shown to the table."""

    def __init__(self, wish: str, *, of: tuple[UserId, ...] = (), request: Request | None = None) -> None:
        super().__init__(wish)
        self.of = of  # who alone can agree; with nobody, any other player
        self.request = request  # what to carry out then, if that is more exact than what was typed

    def pinned(self, request: Request | None, *, secret: bool) -> "NeedsAgreement":
        return NeedsAgreement("make a correction in secret" if secret else str(self), of=self.of, request=request)


class Gone(Refusal):
    """A piece that was named by its id has been removed, or can't be seen."""

    def __init__(self) -> None:
        super().__init__("That piece is no longer on the table. /roster list shows what is.")


def controls(table: Table, user: UserId | None, piece: Piece) -> bool:
    """Whether the user acts for the piece and reads its whole card. With no GM, strays are anybody's."""
    if user is None:
        return False
    if user in table.gms and table.session:
        # Anybody can start a session as its GM, which opens no secret until its owner sits down there.
        unowned = piece.owner is None or (is_computer(piece.owner) and not table.battle)
        return is_public(table, piece) or unowned or piece.owner in table.session.seats
    if table.battle and piece.side in table.battle.forces:
        return user in table.battle.forces[piece.side].players
    return piece.owner == user or (piece.owner is None and not table.gms)


def controllers(table: Table, pieces: Iterable[PieceId]) -> list[UserId]:
    """Those who act for any of the pieces: people at the table, owners who are yet to sit down, and the computer."""
    held = [table.pieces[piece] for piece in pieces]
    people = dict.fromkeys([*(table.session.seats if table.session else ()), *(piece.owner for piece in held)])
    present = (user for user in people if user and not table.seat(user).barred)
    return [user for user in present if any(controls(table, user, piece) for piece in held)]


def is_public(table: Table, piece: Piece) -> bool:
    """Whether everybody knows that the piece is there."""
    return _seen_by(table, EVERYBODY, piece)


def sees(table: Table, user: UserId | None, piece: Piece) -> bool:
    """Whether the user knows that the piece is there. No user means an onlooker."""
    if is_public(table, piece) or controls(table, user, piece):
        return True
    return table.fogged and any(_seen_by(table, side, piece) for side in table.sides_of(user))


def _seen_by(table: Table, side: Side, piece: Piece) -> bool:
    """Fog covers all of a battle's pieces. Otherwise it leaves out those that are off the map and known to all."""
    if not (table.map and table.fogged and (table.battle or table.map.covers(piece.id))):
        return not piece.hidden
    return piece.side == side or (not piece.hidden and piece.id in table.map.known_by(side).seen)


def seen_piece(table: Table, actor: Actor, piece_id: PieceId, kind: type[P]) -> P:
    piece = table.get(piece_id, kind)
    if piece is None or not sees(table, actor.id, piece):
        raise Gone
    return piece


def own_piece(table: Table, actor: Actor, piece_id: PieceId, kind: type[P]) -> P:
    piece = seen_piece(table, actor, piece_id, kind)
    require_control(table, actor, piece)
    return piece


def require_control(table: Table, actor: Actor, piece: Piece) -> None:
    if not controls(table, actor.id, piece):
        holder = table.name(piece.owner) if piece.owner else "the GM"
        fresh = f", or add your own as “new {piece.profile}”" if piece.profile else ""
        raise Refusal(f"{piece.name} belongs to {holder}. Name a piece of yours{fresh}.")


def require_gm(table: Table, actor: Actor, wish: str) -> None:
    """Allow the GM or, with none, a player who is alone or has another's agreement.

    `wish` follows "only the GM can" and "asks to".
    """
    require_gm_or_player(table, actor, wish)
    if table.gms or actor.seconded_by or actor.automatic:
        return
    others = [user for user in table.running.seated if user != actor.id]
    if table.battle is None and others:
        raise NeedsAgreement(wish)
    # In a battle it is for the other side to say, and the computer always agrees.
    if table.battle and (opponents := tuple(user for user in others if table.battle.opposes(user, actor.id))):
        raise NeedsAgreement(wish, of=opponents)


def require_gm_or_player(table: Table, actor: Actor, wish: str) -> None:
    """Allow the GM or, with none, anybody who is seated."""
    if actor.automatic:
        return
    if table.gms and actor.id not in table.gms:
        raise Refusal(f"Only the GM can {wish}. Ask {listed(map(table.name, table.gms), 'or', most=4)}.")
    if actor.id not in table.running.seated:
        raise Refusal(f"Only somebody at this table can {wish}. Take a seat with /session join.")


def require_correction(table: Table, actor: Actor, piece: Piece, wish: str) -> None:
    """A piece's controller may correct it, if need be with the GM's approval. With no GM, another player must agree."""
    require_control(table, actor, piece)
    if not table.gms:
        require_gm(table, actor, wish)
    elif table.settings.edits == "approved" and (actor.seconded_by or actor).id not in table.gms:
        raise NeedsAgreement(wish, of=tuple(table.gms))
