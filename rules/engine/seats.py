"""Seats a player, and finds their side."""

from dataclasses import dataclass

from rules.core.people import Actor, Person, UserId
from rules.core.piece import OPPOSITION, PLAYERS, Piece, Side, own_side
from rules.core.refusals import Refusal
from rules.core.text import fold_name, matching
from rules.engine.chip_rules import chip_rules
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.models.battle import is_computer
from rules.engine.models.state import P, Table
from rules.engine.permissions import sees

MAX_SEATS = 50


@dataclass(frozen=True)
class Seated(OfNoPiece):
    """Somebody has been given a seat along the way."""

    player: UserId
    chips: int


def note_name(ctx: ActionContext, person: Person) -> None:
    if ctx.table.names.get(person.id) != person.name:
        ctx.change(names=ctx.table.names | {person.id: person.name})


def take_seat(ctx: ActionContext, person: Person, *, gm: bool = False, quietly: bool = False) -> None:
    """Seat the person, unless they have a seat already. The computer takes none."""
    if is_computer(person.id):
        return
    require_seat_for(ctx.table, ctx.actor, person)
    note_name(ctx, person)
    if person.id in ctx.session.seats:
        return
    ctx.change_seat(person.id, gm=gm)
    give_starting_chips(ctx, person.id)
    _hand_over_opposition(ctx, person.id)
    if not quietly:
        ctx.tell(Seated(person.id, ctx.table.seat(person.id).chips))


def require_seat_for(table: Table, actor: Actor, person: Person) -> None:
    if table.seat(person.id).barred:
        who = "You were" if person.id == actor.id else f"{person.name} was"
        raise Refusal(f"{who} unseated from this session. /session seat undoes that.")
    require_room_for(table, person.id)


def require_room_for(table: Table, user: UserId) -> None:
    if user not in table.running.seats and len(table.running.seats) >= MAX_SEATS:
        raise Refusal(f"This session has used all its {MAX_SEATS} seats. Start another in a thread.")


def give_starting_chips(ctx: ActionContext, user: UserId) -> None:
    """Give a player their starting chips, or those that they kept if they are more, once a session."""
    seat = ctx.table.seat(user)
    if ctx.table.settings.chips == "on" and not (seat.gm or seat.barred or seat.welcomed):
        rules, kept = chip_rules(ctx.table), dict(ctx.table.kept_chips)
        chips = 0 if ctx.session.mark(user) in ctx.session.forgotten else rules.starting
        if rules.kept and user in kept:
            chips = max(chips, kept.pop(user))  # not their sum, or empty sessions would mint chips
            ctx.change(kept_chips=kept)
        ctx.change_seat(user, chips=seat.chips + chips, welcomed=True)


def lend_chips(ctx: ActionContext, user: UserId) -> None:
    """Make a side's player up to the starting chips. With the table's own pieces, people have only the session's."""
    table, seat = ctx.table, ctx.table.seat(user)
    entitled = is_computer(user) or not (seat.gm or (table.battle and table.battle.own_pieces))
    short = chip_rules(table).starting - seat.chips
    if table.settings.chips == "on" and entitled and short > 0:
        ctx.change_seat(user, chips=seat.chips + short, lent=seat.lent + short)


def pass_loan(ctx: ActionContext, giver: UserId, taker: UserId, count: int) -> None:
    """Chips that were lent for a battle are recalled from whoever is given them."""
    if lent := min(count, ctx.table.seat(giver).lent):
        ctx.change_seat(giver, lent=ctx.table.seat(giver).lent - lent)
        ctx.change_seat(taker, lent=ctx.table.seat(taker).lent + lent)


def recall_chips(ctx: ActionContext) -> None:
    """Take back what is left of the chips that were lent for a battle, or else the dice and points that they bought."""
    for user, seat in ctx.session.seats.items():
        if owed := seat.lent:
            left = {}
            for kind, held in (("chips", seat.chips), ("bought_dice", seat.bought_dice), ("points", seat.points)):
                left[kind], owed = max(0, held - owed), max(0, owed - held)
            ctx.change_seat(user, lent=0, **left)
    ctx.change_session(computers={})


def _hand_over_opposition(ctx: ActionContext, user: UserId) -> None:
    """In a wargame, targets added before the opponent arrived become theirs."""
    pieces = ctx.table.every(Piece)
    newcomer = len(ctx.session.players) > 1 and all(piece.owner != user for piece in pieces)
    if newcomer and ctx.table.game != "rpg" and ctx.table.battle is None:
        for piece in pieces:
            if piece.owner is None and piece.side == OPPOSITION and not ctx.table.keepers(piece.id):
                ctx.put(piece.but(owner=user))


def side_of(table: Table, user: UserId) -> Side:
    """Where the user's new pieces go."""
    if table.battle:
        return table.battle.side_of(user) or own_side(user)
    if table.game == "rpg":
        return OPPOSITION if user in table.gms else PLAYERS
    owned = (piece.side for piece in reversed(table.pieces.values()) if piece.owner == user)
    return next(owned, own_side(user))


def opponent(table: Table, side: Side, actor: UserId) -> tuple[Side, UserId | None]:
    """The side that faces `side`, and who controls it if anybody does yet."""
    if table.game == "rpg":
        return (PLAYERS, None) if side == OPPOSITION else (OPPOSITION, next(iter(table.gms), None))
    seated = [*table.session.players, *table.gms] if table.session else []
    rivals = (user for user in seated if user != actor and side_of(table, user) != side)
    if rival := next(rivals, None):
        return side_of(table, rival), rival
    return PLAYERS if side == OPPOSITION else OPPOSITION, None


def known_sides(table: Table, viewer: UserId | None) -> dict[str, Side]:
    """The sides that the viewer knows of, by the names that people call them."""
    seated = table.session.seated if table.session else []
    seen = [p.side for p in table.pieces.values() if sees(table, viewer, p)]
    usual = [PLAYERS, OPPOSITION] if table.game == "rpg" else [own_side(user) for user in seated]
    return {table.side_name(side): side for side in [*usual, *seen]}


def find_side(table: Table, viewer: UserId | None, typed: str) -> Side | None:
    sides = known_sides(table, viewer)
    found = matching(typed.lstrip("@"), sides)
    return sides[found[0]] if len(found) == 1 else None


def name_side(table: Table, viewer: UserId | None, typed: str) -> Side:
    """The side called `typed`, which is new unless one has exactly that name."""
    name = typed.lstrip("@ ")
    if not name:
        raise Refusal("A side needs a name, such as North.")
    sides = known_sides(table, viewer) | {table.side_name(side): side for side in table.sides}
    return next((side for known, side in sides.items() if fold_name(known) == fold_name(name)), name)


def party(table: Table, kind: type[P]) -> list[P]:
    """The players' pieces: those of their side, and any other that a player holds outside the opposition."""

    def is_players(piece: Piece) -> bool:
        held = piece.owner not in (None, *table.gms) and not is_computer(piece.owner)
        return piece.side == PLAYERS or (held and piece.side != OPPOSITION)

    return [piece for piece in table.every(kind) if is_players(piece)]
