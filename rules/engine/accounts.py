"""One action, as each group of its readers may know it.

Under fog a result or event reaches only those who know every piece in it. One that can be told in part has a
`fogged(view)` method, which returns what those readers get instead, or None.
"""

from collections.abc import Iterator, Set
from dataclasses import fields, is_dataclass
from functools import partial
from typing import NamedTuple

from rules.core.people import ADJUTANT, UserId
from rules.core.piece import Piece, PieceId
from rules.engine.permissions import sees
from rules.engine.running import Outcome
from rules.engine.view import TableView
from rules.engine.viewing import view_of
from rules.map.layout import REFEREE


class Account(NamedTuple):
    """An outcome with only what some readers may know, and their view of the table."""

    readers: tuple[UserId, ...] | None  # None for everybody who has no other account
    outcome: Outcome
    view: TableView


def accounts(outcome: Outcome, actor: UserId) -> list[Account]:
    """The whole story first. Those who may know nothing of it have no account."""
    table = outcome.table
    if not table.fogged or outcome.kept_secret:
        readers = (actor, *table.gms, *outcome.confidants) if outcome.secret else None
        view = view_of(table, actor, also=outcome.involved) if outcome.kept_secret else outcome.view()
        return [Account(readers, outcome, view)]
    teams = (user for force in table.battle.forces.values() for user in force.players) if table.battle else ()
    owners = dict.fromkeys([actor, *(piece.owner for piece in table.pieces.values()), *teams])
    players = [(user,) for user in owners if user and user not in (*table.gms, ADJUTANT.id)]
    gm = next(iter(table.gms), None)
    unseen = (piece for piece in table.pieces.values() if not sees(table, gm, piece))
    everything = view_of(table, gm, also=unseen).but(allegiance=(REFEREE,))
    whole = Account(tuple(table.gms), outcome._replace(secret=False), everything)
    return [whole, *filter(None, (_account(outcome, readers) for readers in (*players, None)))]


def told_events(events: tuple[object, ...], view: TableView) -> tuple[object, ...]:
    """Those of another action's events that the view's readers may know."""
    known = (_told(event, view, view.pieces.keys(), informed=True) for event in events)
    return tuple(event for event in known if event is not None) if view.fogged else events


def _told(happening: object, view: TableView, known: Set[PieceId], *, informed: bool) -> object | None:
    """Something that names no piece is for those who are `informed` of every piece involved."""
    if fogged := getattr(happening, "fogged", None):
        return fogged(view)  # type: ignore[no-any-return]
    about = {piece.id for piece in _pieces_in(happening)}
    return happening if about <= known and (about or informed) else None


def _account(outcome: Outcome, readers: tuple[UserId, ...] | None) -> Account | None:
    reader, before = readers[0] if readers else None, outcome.before
    lately = [p for p in outcome.involved if p.id in before.pieces and sees(before, reader, before.pieces[p.id])]
    view = view_of(outcome.table, reader, remembered=lately)
    known = view.pieces.keys() | {piece.id for piece in lately}
    informed = all(piece.id in known for piece in outcome.involved)
    told = partial(_told, view=view, known=known, informed=informed)
    if hasattr(outcome.result, "fogged"):
        result = told(outcome.result)
    elif informed or not outcome.secret:
        result = _told(outcome.result, view, known, informed=True)
    else:
        result = None
    events = [event for event in map(told, outcome.events) if event is not None]
    if result is None and not events:
        return None
    result = events.pop(0) if result is None else result
    unknown = outcome.table.pieces.keys() - known
    rolls = (r for r in outcome.rolls if r.piece not in unknown and not any(piece in r.label for piece in unknown))
    seen = outcome._replace(
        result=result,
        events=tuple(events),
        rolls=() if outcome.secret and reader is None else tuple(rolls),  # the public seed can't vouch for those
        secret=False,
        again=outcome.again if informed else None,
    )
    return Account(readers, seen, view)


def _pieces_in(value: object) -> Iterator[Piece]:
    if isinstance(value, Piece):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _pieces_in(item)
    elif is_dataclass(value):
        for field in fields(value):
            yield from _pieces_in(getattr(value, field.name))
