"""Permissions: who may do and see what."""

from collections.abc import Iterable, Sequence
from typing import Self

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Question, Refusal
from rules.core.text import listed
from rules.engine.models.battle import is_computer
from rules.engine.models.state import P, Table
from rules.engine.request import Request
from rules.map.layout import EVERYBODY


class NeedsAgreement(Question):
    """Somebody else must agree. `wish` follows "asks to"."""

    def __init__(self, wish: str, *, of: tuple[UserId, ...] = ()) -> None:
        super().__init__(wish)
        self.of = of  # who alone can agree; with nobody, any other player
        self.request: Request | None = None  # what to carry out then, if that is more exact than what was typed
        self.terms = ""  # the request in full
        self.secret = False  # it names something that the channel doesn't know

    def pinned(self, request: Request | None, *, secret: bool, terms: str = "") -> Self:
        self.request, self.secret, self.terms = request, secret, terms
        return self


class Gone(Refusal):
    """A piece that was named by its id has been removed, or can't be seen."""

    def __init__(self) -> None:
        super().__init__("That piece is no longer on the table. /roster list shows what is.")


def controls(table: Table, user: UserId | None, piece: Piece) -> bool:
    """Whether the user acts for the piece and reads its whole card. With no GM, strays are anybody's."""
    if user is None:
        return False
    if keepers := table.keepers(piece.id):
        return user in keepers or (is_computer(user) and user == piece.owner)
    if user in table.gms and table.session:
        # Anybody can start a session as its GM, which opens no secret until its owner sits down there.
        unowned = piece.owner is None or (is_computer(piece.owner) and not table.battle)
        return is_public(table, piece) or unowned or piece.owner in table.session.seats
    if force := table.forces.get(piece.side):
        return user in force.players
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


def require_enemy(table: Table, actor: Actor, target: Piece) -> None:
    """In a battle a friend is no target, or a side could gain ground or courage by attacking itself."""
    if table.battle and table.battle.side_of(actor.id) == target.side:
        raise Refusal(f"{target.name} is on your own side. Name an enemy.")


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
    require_agreement(table, actor, wish)


def require_agreement(table: Table, actor: Actor, wish: str) -> None:
    """Ask the GM or the umpire or, with none, each side of a battle that didn't ask, or else any other player."""
    if actor.automatic or actor.id in table.gms:
        return
    if table.gms:
        require_one_of(table.gms, actor, wish)
    elif table.battle and table.battle.is_official:
        _require_umpire(table, actor, table.battle.umpire, wish)
    elif table.battle:
        require_other_sides(table, actor, wish)
    elif not actor.seconders and any(user != actor.id for user in table.running.seated):
        raise NeedsAgreement(wish)


def _require_umpire(table: Table, actor: Actor, umpire: UserId | None, wish: str) -> None:
    if umpire is None or umpire not in table.running.seated:
        raise Refusal(f"Only an organiser who isn't playing can let you {wish} in a league game, and this has none.")
    if actor.id != umpire:
        require_one_of([umpire], actor, wish)


def require_unofficial(table: Table, why_not: str) -> None:
    """Refuse what nobody can allow in a fixture between people."""
    if table.battle and table.battle.is_official:
        raise Refusal(f"This is a league game, so {why_not}.")


def require_other_sides(table: Table, actor: Actor, wish: str) -> None:
    """Ask each side of the battle that the actor isn't on. The computer always agrees."""
    for side, force in table.forces.items():
        if actor.id not in force.players:
            require_one_of(people_of(table, side), actor, wish)


def require_one_of(people: Sequence[UserId], actor: Actor, wish: str) -> None:
    """Ask those people, if there are any, unless one of them has agreed."""
    if people and set(people).isdisjoint(actor.seconders):
        raise NeedsAgreement(wish, of=tuple(people))


def require_owners(table: Table, actor: Actor, pieces: Iterable[Piece], wish: str) -> None:
    """Ask each person who owns any of the pieces, at the table or not, unless the actor or a seconder acts for them."""
    for piece in pieces:
        acted_for = any(controls(table, user, piece) for user in (actor.id, *actor.seconders))
        if piece.owner and not (acted_for or is_computer(piece.owner)):
            require_one_of([piece.owner], actor, wish)


def people_of(table: Table, side: Side) -> list[UserId]:
    """A battle side's players who are still at the table, which the computer never is."""
    return [user for user in table.force(side).players if user in table.running.seated]


def manages(table: Table, actor: Actor) -> bool:
    """Whether the actor has Manage Channels, and no stake in a battle here."""
    return actor.manager and not table.has_stake(actor.id)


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
    elif table.battle or table.settings.edits == "approved":
        require_agreement(table, actor, wish)
