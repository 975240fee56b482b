"""Looks through each event by reflection, as a check on what it says of itself. Every test's actions pass through."""

from rules.computer.comparing.replaying import parts
from rules.core.piece import Piece
from rules.engine.events import Event, InSight, Public
from rules.engine.models.house_rules import HouseRules, Section
from rules.engine.permissions import is_public


def held(value, ids):
    """The pieces that a value holds, and those of `ids` that it names, at any depth."""
    if isinstance(value, Piece):
        return {value.id}
    if isinstance(value, str):
        return ids & {value}
    if isinstance(value, int | HouseRules | Section | None):
        return set()
    return {piece for part in parts(value) for piece in held(part, ids)}


def undeclared(event, ids):
    named = ([each.id, each.pilot_id] if isinstance(each, Piece) else [each] for each in event.named())
    return held(event, ids).difference(*named)


def whole_pieces(value):
    return [value] if isinstance(value, Piece) else [piece for part in parts(value) for piece in whole_pieces(part)]


def check_events(outcome):
    table, ids = outcome.table, outcome.before.pieces.keys() | outcome.table.pieces.keys()
    results = getattr(outcome.result, "results", [outcome.result])
    for event in (*results, *outcome.events):
        name = type(event).__name__
        assert isinstance(event, Event), f"{name} is no event"
        if isinstance(event, InSight):
            assert not undeclared(event, ids), f"{name} holds a piece that its `named` leaves out"
        elif isinstance(event, Public) and table.fogged and table.battle:
            on_table = (table.pieces[piece.id] for piece in whole_pieces(event) if piece.id in table.pieces)
            assert all(is_public(table, piece) for piece in on_table), f"{name} is public, and holds an unseen piece"
    return outcome
