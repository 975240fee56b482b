"""What a battle's side has off the map: its support, and the pieces that are yet to come."""

from dataclasses import dataclass
from typing import Self

from rules.core.people import UserId
from rules.core.piece import Piece, Side, is_taken
from rules.core.refusals import Refusal
from rules.core.text import fold_name, name_stem
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground.access import entering
from rules.engine.ground.placing import stand
from rules.engine.interfaces.ruleset import passengers, strength
from rules.engine.models.battle import Absent, Support
from rules.engine.models.state import P, Table
from rules.map.edges import Edge

SUPPORT_NOUNS: dict[Support, str] = {
    "artillery": "artillery mission",
    "air": "air strike",
    "mines": "minefield",
    "casevac": "casevac flight",
}


@dataclass(frozen=True)
class Arrived(Event):
    """Units have come onto the map."""

    side: Side
    units: tuple[Piece, ...]

    def told_to(self, audience: Audience) -> Self | None:
        """The enemy learns of them by seeing them."""
        return self if audience.view.shares([self.side]) else None


def support_left(table: Table, side: Side, kind: Support) -> int | None:
    """Outside a battle there is no limit."""
    return table.force(side).support.get(kind, 0) if table.battle else None


def require_support(table: Table, side: Side, kind: Support) -> None:
    if support_left(table, side, kind) == 0:
        raise Refusal(f"Your side has no {SUPPORT_NOUNS[kind]} left. /battle status shows what it has.")


def spend_support(ctx: ActionContext, side: Side, kind: Support) -> None:
    if left := support_left(ctx.table, side, kind):
        ctx.change_force(side, support=ctx.table.force(side).support | {kind: left - 1})


def on_call(table: Table, side: Side) -> list[Piece]:
    return [it.unit for it in table.force(side).reserves if it.round is None]


def due_to_arrive(table: Table, side: Side) -> list[Piece]:
    return [it.unit for it in table.force(side).reserves if it.round]


def require_reserves(table: Table, side: Side) -> None:
    if not (table.battle and on_call(table, side)):
        raise Refusal("Your side has no reserves to call. A battle's scenario gives them.")
    if table.round >= table.battle.rounds:
        raise Refusal("This is the last round, so your reserves would come too late.")


def call_reserves(ctx: ActionContext, side: Side) -> list[Piece]:
    """Have all that are on call enter as the next round opens."""
    called, reserves = on_call(ctx.table, side), ctx.table.force(side).reserves
    ctx.change_force(side, reserves=[it if it.round else it.but(round=ctx.table.round + 1) for it in reserves])
    return called


def send_for(ctx: ActionContext, piece: P, edge: Edge) -> P:
    """Have a new piece join its side at that edge as the next round opens."""
    piece, force = piece.but(id=ctx.new_id()), ctx.table.force(piece.side)
    coming = Absent(unit=piece, edge=edge, round=ctx.table.round + 1)
    stronger = force.strength + strength(ctx.table.rules, piece)
    ctx.change_force(piece.side, reserves=(*force.reserves, coming), strength=stronger)
    return piece


def bring_arrivals(ctx: ActionContext) -> None:
    """Put the pieces that are due this round on their edges."""
    battle, now = ctx.table.battle, ctx.table.round
    for side, force in battle.forces.items() if battle and now <= battle.rounds else ():
        if due := [it for it in force.reserves if it.round and it.round <= now]:
            ctx.change_force(side, reserves=[it for it in force.reserves if it not in due])
            for piece in (piece for it in due for piece in (*it.crew, it.unit)):
                ctx.put(piece.but(owner=player_of(ctx.table, piece), name=_own_name(ctx.table, piece)))
            riders = {rider.id for it in due for rider in passengers(ctx.table, it.unit)}
            for unit, edge in ((ctx.latest(it.unit), it.edge) for it in due if it.unit.id not in riders):
                stand(ctx, unit, entering(ctx.table, unit, edge))
            ctx.tell(Arrived(side, tuple(ctx.latest(it.unit) for it in due)))


def player_of(table: Table, piece: Piece) -> UserId | None:
    """Whose a battle's piece is: the teammate's whom its scenario names or numbers, or else the first player's."""
    force = table.force(piece.side)
    wanted = fold_name(force.allotted.get(piece.id, ""))
    team = enumerate(force.players, start=1)
    named = (user for number, user in team if wanted in (str(number), user, fold_name(table.name(user))))
    return next(named, None) or next(iter(force.players), None)


def _own_name(table: Table, piece: Piece) -> str:
    """Under fog an enemy's namesake is told apart once it is seen."""
    known = [other for other in table.pieces.values() if other.side == piece.side or not table.fogged]
    taken = is_taken(piece.name, known)
    return table.free_name(name_stem(piece.name), among=known) if taken else piece.name
