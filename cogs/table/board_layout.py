"""Lays out the board: public facts only, in as much detail as one message holds."""

from collections import defaultdict
from collections.abc import Iterator

from bot.replies.card import MESSAGE_LIMIT, Card
from bot.replies.fitting import clipped, size
from bot.replies.markup import bold, player, quoted, side, small
from cogs.shared.map_picture import drawing
from cogs.shared.sheets import at_a_glance, sheet_of
from cogs.shared.situation import situation
from cogs.table.session import GAMES
from rules.core.piece import Piece, Side
from rules.core.text import counted
from rules.engine.view import TableView

SITUATION_ROOM, CHIPS_ROOM = 900, 300


def board(view: TableView, footnote: str = "This board keeps itself current.") -> Card:
    top = [small(_session(view)), *clipped(situation(view), SITUATION_ROOM, "/combat status has the rest.")]
    frame = Card(headline=f"Round {view.round}" if view.round else "No combat", working=[footnote])
    room = MESSAGE_LIMIT - size([frame.text, *top, *_chips(view)])
    return frame.but(lines=[*top, *_forces(view, room), *_chips(view)], drawing=drawing(view))


def by_side(pieces: list[Piece]) -> dict[Side, list[Piece]]:
    sides = defaultdict(list)
    for piece in pieces:
        sides[piece.side].append(piece)
    return sides


def strength(view: TableView, pieces: list[Piece]) -> str:
    """The heading of one side's pieces."""
    out = sum(bool(piece.out_of_action) for piece in pieces)
    losses = f", {out} out of action" if out else ""
    return f"{bold(side(view, pieces[0].side))} · {counted(len(pieces), 'piece')}{losses}"


def _session(view: TableView) -> str:
    if view.session is None:
        return "Between sessions"
    title = f" {quoted(view.session.title)}" if view.session.title else ""
    return f"Session {view.session.number}{title} · {GAMES[view.game]}"


def _chips(view: TableView) -> list[str]:
    balances = view.balances if view.settings.chips == "on" else {}
    if not balances:
        return []
    each = " · ".join(f"{player(view, user)} {chips}" for user, chips in balances.items())
    if size([each]) > CHIPS_ROOM:
        each = f"{sum(balances.values()):,} among {len(balances)} players: see /chip list"
    return ["", f"{bold('Action Chips')} · {each}"]


def _forces(view: TableView, room: int) -> list[str]:
    """The longest side is cut down first, so a small party keeps its detail against a horde."""
    sides = by_side(view.every(Piece)).values()
    summaries = [[(size(lines), lines) for lines in _summaries(view, pieces)] for pieces in sides]
    while sum(ways[0][0] for ways in summaries) > room and (wordy := [ways for ways in summaries if len(ways) > 1]):
        max(wordy, key=lambda ways: ways[0][0]).pop(0)
    lines = [line for ways in summaries for line in ways[0][1]] or ["No pieces in sight."]
    return clipped(lines, room, f"{counted(len(sides), 'side')} in all: /roster list has the rest.")


def _summaries(view: TableView, pieces: list[Piece]) -> Iterator[list[str]]:
    """One side, in ever fewer words."""
    heading = strength(view, pieces)
    yield ["", heading, *(at_a_glance(piece, view) for piece in pieces)]
    alike = defaultdict(list)
    for piece in pieces:
        alike[", ".join(sheet_of(piece).condition(view))].append(piece.name)
    yield ["", heading, *(f"{', '.join(names)} · {state}" for state, names in alike.items())]
    yield ["", heading, *(f"{_few(names)} · {state}" for state, names in alike.items())]
    yield [heading]


def _few(names: list[str]) -> str:
    return ", ".join(names) if len(names) < 3 else counted(len(names), "piece")
