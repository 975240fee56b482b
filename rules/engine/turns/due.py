"""Whose decision is due, with kept turns or free."""

from collections.abc import Iterable
from typing import Literal

from rules.core.memo import memoised
from rules.core.people import UserId
from rules.core.piece import Piece, PieceId, Side
from rules.engine.awaited import Awaited
from rules.engine.interfaces.ruleset import rulesets
from rules.engine.models.state import Decision, Table
from rules.engine.permissions import controllers
from rules.engine.turns.waiting import awaited
from rules.engine.view import TableView

_controllers = memoised(controllers)  # each step asks several times who may act


class Activation(Decision):
    """A side has pieces that are yet to act this round."""

    kind: Literal["activation"] = "activation"
    side: Side
    ready: tuple[PieceId, ...]

    def deciders(self, table: Table) -> list[UserId]:
        return list(_controllers(table, self.ready))


def activations(pieces: Iterable[Piece]) -> list[Activation]:
    """For each side, those of the pieces that can act and haven't."""
    ready: dict[Side, list[PieceId]] = {}
    for piece in pieces:
        if not (piece.out_of_action or piece.has_acted):
            ready.setdefault(piece.side, []).append(piece.id)
    return [Activation(side=side, ready=tuple(ids)) for side, ids in ready.items()]


def due(table: Table) -> list[Decision]:
    """Everything that the game waits for: what is stored, then what each game's state of play calls for."""
    if not table.kept:
        return [*table.decisions, *(decision for ruleset in rulesets() for decision in ruleset.due(table))]
    waiting = [wait.decision for wait in table.waits] if isinstance(table, TableView) else awaited(table)
    return [*(decision for decision in table.decisions if not isinstance(decision, Awaited)), *filter(None, waiting)]
