"""The table as one person knows it. Cards, menus, suggestions and odds are made from nothing else."""

from collections.abc import Iterable

from rules.core.people import UserId
from rules.core.piece import Piece
from rules.engine.permissions import controls, sees
from rules.engine.ruleset import partners, ruleset_of, rulesets
from rules.engine.state import Table


class TableView(Table):
    """A table without the pieces that its viewer can't see, and with only the outside of those they don't control.

    It has a table's shape, so the same rules read both. It is never stored.
    """

    viewer: UserId | None = None  # None for the channel at large

    def knows(self, piece: Piece) -> bool:
        return piece.id in self.pieces

    def controls(self, piece: Piece) -> bool:
        return controls(self, self.viewer, piece)


def view_of(table: Table, viewer: UserId | None = None, also: Iterable[Piece] = ()) -> TableView:
    """What the viewer knows, or with none what everybody does. `also` are pieces that a private card names."""
    named = {partner.id for piece in also for partner in partners(table, piece)}
    known = {
        piece.id: piece if controls(table, viewer, piece) else ruleset_of(piece).seen_as(table, piece)
        for piece in table.pieces.values()
        if piece.id in named or sees(table, viewer, piece)
    }
    states = (ruleset.seen_state(table, known) for ruleset in rulesets())
    sides = {piece.side for piece in known.values()}
    return TableView(
        viewer=viewer,
        game=table.game,
        settings=table.settings,
        session=table.session,
        sessions_played=table.sessions_played,
        names=table.names,
        auto_defenders=table.auto_defenders,
        pieces=known,
        prepared_sides=tuple(side for side in table.prepared_sides if side in sides),
        last_used={user: used for user, used in table.last_used.items() if user == viewer},
        round=table.round,
        rounds_ended=table.rounds_ended,
        games={state.kind: state for state in states},
        decisions=tuple(each.without_secrets() for each in table.decisions if known.keys() >= set(each.about)),
    )
