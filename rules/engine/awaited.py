"""The decisions that a game with kept turns stops for."""

from typing import Any, ClassVar, Self

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action
from rules.engine.models.state import Decision, Table
from rules.engine.permissions import controllers
from rules.engine.request import Request, TableRequest
from rules.engine.series import Listing
from rules.engine.view import TableView


class Awaited(Decision):
    """A decision that stops kept turns until it is made. Of those that are stored, the newest comes first."""

    task: ClassVar[str]  # as in "North is to deploy"
    simultaneous: ClassVar[bool] = False  # all the stored ones of its kind are due at once
    needs_thought: ClassVar[bool] = False  # it takes a look at the whole field, so the elite is slow to answer

    side: Side = ""

    @classmethod
    def open_to(cls, table: Table, actor: Actor, decision_id: str) -> Self | None:
        """The stored decision of this kind with that id, if the actor may answer it."""
        decision = table.waiting(cls).get(decision_id)
        return decision if decision is not None and actor.id in decision.deciders(table) else None

    @property
    def is_pressing(self) -> bool:
        """Whether being stored makes it due. If not, its game says when it is."""
        return True

    @property
    def occasion(self) -> str:
        """What a planned order must have been given for, to answer it."""
        return self.kind

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, (piece.id for piece in table.pieces.values() if piece.side == self.side))

    def players(self, table: Table) -> list[UserId]:
        """Whom the game waits for: the deciders, less a GM who could only stand in for them."""
        deciders, team = self.deciders(table), table.force(self.side).players
        return [user for user in deciders if user in team or user not in table.gms] or deciders

    @property
    def units(self) -> tuple[PieceId, ...]:
        """The pieces to be given their orders one by one, if it is about such."""
        return ()

    def answers(self, view: TableView) -> Listing[Request]:
        """Every answer that may be legal, for a decision that offers the same whichever unit is in hand."""
        return filter(None, [self.default(view)])

    def answers_for(self, view: TableView, unit: Piece | None) -> Listing[Request]:
        """Every answer that may be legal while one of its `units` is in hand. `orders.Turn` reads these."""
        return self.answers(view)

    def automatic(self, table: Table) -> TableRequest | None:
        """The answer to give without asking, because it is the only one or a standing order picks it."""
        return None

    def default(self, table: Table) -> Action[Any] | None:
        """The answer that passes, for /combat next."""
        return None

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        """The order as an answer to this decision, perhaps converted, or None if it isn't one."""
        return None
