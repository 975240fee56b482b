"""Putting a file's pieces on a table: their names and sides, their pilots, and their places on the map."""

from collections.abc import Mapping, Sequence

from rules.actions.adding import Arrivals, bring
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, Side, is_taken
from rules.engine.context import ActionContext
from rules.engine.ground.placing import free_hex, position_for, stand
from rules.engine.models.state import Table
from rules.engine.pieces import stock
from rules.engine.seats import name_side, side_of
from rules.engine.viewing import view_of
from rules.roster.building import RosterPiece
from rules.roster.rows import BadRoster, Fault, collecting


def planned(table: Table, actor: Actor, recruits: Sequence[RosterPiece]) -> list[RosterPiece]:
    """One for each copy, as it would join the table as the actor's. One that can't is refused."""
    stock.require_room(table, sum(recruit.count for recruit in recruits))
    arrivals, home = Arrivals(table, actor), side_of(table, actor.id)
    faults: list[Fault] = []
    for recruit in _copies(recruits):
        with collecting(faults):
            with recruit.place.blaming("side"):
                side = name_side(arrivals.table, actor.id, recruit.side) if recruit.side else home
            with recruit.place.blaming("name"):
                arrivals.add(recruit.piece.but(side=side), numbered=recruit.numbered)
    if faults:
        raise BadRoster(*faults)
    return _positioned(view_of(table, actor.id), recruits, arrivals.pieces)  # a hex may be fuller than the actor knows


def join(ctx: ActionContext, plan: Sequence[RosterPiece]) -> list[Piece]:
    """Put pieces on the table just as they were planned."""
    pieces = bring(ctx, [recruit.piece for recruit in plan])
    ids = {piece.name: piece.id for piece in pieces}
    for recruit, piece in zip(plan, pieces, strict=True):
        seated = ctx.put(piece.but(pilot=ids[recruit.pilot])) if recruit.pilot else piece
        seated = ctx.put(seated.but(aboard=ids[recruit.aboard])) if recruit.aboard else seated
        if recruit.position:
            stand(ctx, seated, recruit.position)
    return [ctx.latest(piece) for piece in pieces]


def enlist(ctx: ActionContext, recruits: Sequence[RosterPiece], owners: Mapping[Side, UserId | None]) -> list[Piece]:
    """Put a scenario's pieces on the table, each as its side's owner's, and ask nobody's leave.

    The table needs room for them, and the scenario's map. A name that is taken gets a number.
    """
    named, pieces, names = Table(pieces=ctx.table.pieces), [], {}  # with no fog, no two get one name
    for number, recruit in enumerate(_copies(recruits)):
        piece = recruit.piece.but(id=f"new {number}", side=recruit.side, owner=owners.get(recruit.side))
        if recruit.numbered or is_taken(piece.name, named.every(Piece)):
            piece = piece.but(name=stock.numbered(named, ctx.actor, piece.name, hidden=piece.hidden))
        if not recruit.numbered:
            names[recruit.piece.name] = piece.name
        named = named.with_piece(piece)
        pieces.append(piece)
    recruits = [it.but(pilot=it.pilot and names[it.pilot], aboard=it.aboard and names[it.aboard]) for it in recruits]
    return join(ctx, _positioned(ctx.table, recruits, pieces))


def _copies(recruits: Sequence[RosterPiece]) -> list[RosterPiece]:
    return [recruit for recruit in recruits for _ in range(recruit.count)]


def _positioned(table: Table, recruits: Sequence[RosterPiece], pieces: Sequence[Piece]) -> list[RosterPiece]:
    """Each copy with its piece and its own position. Copies spread out from their hex, round those that name theirs."""
    ranks = [rank for recruit in recruits for rank in range(recruit.count)]
    plan = [
        recruit.but(piece=piece, count=1, position=recruit.position if table.map else None)
        for recruit, piece in zip(_copies(recruits), pieces, strict=True)
    ]
    faults: list[Fault] = []
    for index in sorted(range(len(plan)), key=lambda index: ranks[index] > 0):
        recruit, piece = plan[index], pieces[index]
        if wanted := recruit.position:
            with collecting(faults), recruit.place.blaming("hex"):
                place = free_hex(table, piece, wanted.hex) if ranks[index] else wanted.hex
                position = position_for(table, piece, place, wanted.facing)
                plan[index] = recruit.but(position=position)
                table = table.with_piece(piece).with_position(piece, position)
    if faults:
        raise BadRoster(*faults)
    return plan
