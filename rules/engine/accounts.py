"""Filters an action's outcome for each group of its readers."""

from typing import NamedTuple

from rules.core.people import ADJUTANT, UserId
from rules.engine.events import Audience, Event, InSight
from rules.engine.models.state import Table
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
    teams = table.battle.players if table.battle else ()
    owners = dict.fromkeys([actor, *(piece.owner for piece in table.pieces.values()), *teams])
    players = [(user,) for user in owners if user and user not in (*table.gms, ADJUTANT.id)]
    gm = next(iter(table.gms), None)
    unseen = (piece for piece in table.pieces.values() if not sees(table, gm, piece))
    everything = view_of(table, gm, also=unseen).but(allegiance=(REFEREE,))
    whole = Account(tuple(table.gms), outcome._replace(secret=False), everything)
    return [whole, *filter(None, (_account(outcome, readers) for readers in (*players, None)))]


def told_events(events: tuple[Event, ...], view: TableView, table: Table) -> tuple[Event, ...]:
    """Those of another action's events that the view's readers may know."""
    audience = Audience(view, view.pieces.keys(), table.pieces.keys() - view.pieces.keys(), informed=True)
    return tuple(filter(None, (event.told_to(audience) for event in events))) if view.fogged else events


def _account(outcome: Outcome, readers: tuple[UserId, ...] | None) -> Account | None:
    reader, before = readers[0] if readers else None, outcome.before
    lately = [p for p in outcome.involved if p.id in before.pieces and sees(before, reader, before.pieces[p.id])]
    view = view_of(outcome.table, reader, remembered=lately)
    known = view.pieces.keys() | {piece.id for piece in lately}
    unknown = (outcome.table.pieces.keys() | before.pieces.keys()) - known
    audience = Audience(view, known, unknown, informed=all(piece.id in known for piece in outcome.involved))
    # A result's card may name any piece of its action.
    untold = isinstance(outcome.result, InSight) and not audience.informed
    happenings = outcome.events if untold else (outcome.result, *outcome.events)
    if not (told := list(filter(None, (event.told_to(audience) for event in happenings)))):
        return None
    rolls = (r for r in outcome.rolls if r.piece not in unknown and not any(piece in r.label for piece in unknown))
    seen = outcome._replace(
        result=told[0],
        events=tuple(told[1:]),
        rolls=() if outcome.secret and reader is None else tuple(rolls),  # the public seed can't vouch for those
        secret=False,
        again=outcome.again if audience.informed else None,
    )
    return Account(readers, seen, view)
