"""A decision that the game stops for, and what each game must say for its turns to be kept."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from rules.core.model import FrozenModel
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action, TableRequest
from rules.engine.permissions import controllers
from rules.engine.request import Request
from rules.engine.state import Decision, Table
from rules.engine.turns.tactics import Tactics

if TYPE_CHECKING:
    from rules.engine.scene import Scene
    from rules.engine.view import TableView


class Awaited(Decision):
    """With kept turns nothing goes on until this is decided. Of those that are stored, the newest comes first."""

    task: ClassVar[str]  # as in "North is to deploy"
    simultaneous: ClassVar[bool] = False  # all the stored ones of its kind are due at once

    side: Side = ""

    @property
    def is_pressing(self) -> bool:
        """Whether being stored makes it due. If not, its game says when it is."""
        return True

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, (piece.id for piece in table.pieces.values() if piece.side == self.side))

    def players(self, table: Table) -> list[UserId]:
        """Whom the game waits for: the deciders, less a GM who could only stand in for them."""
        deciders = self.deciders(table)
        team = table.battle.forces[self.side].players if table.battle and self.side in table.battle.forces else ()
        return [user for user in deciders if user in team or user not in table.gms] or deciders

    @property
    def units(self) -> tuple[PieceId, ...]:
        """The pieces to be given their orders one by one, if it is about such."""
        return ()

    def answers_for(self, view: "TableView", unit: Piece | None) -> Iterator[Request]:
        """Those of its answers to offer while one of its `units` is being given orders."""
        return self.answers(view)

    def automatic(self, table: Table) -> TableRequest | None:
        """The answer that takes itself, as the only one or by a standing order."""
        return None

    def default(self, table: Table) -> Action[Any] | None:
        """The answer that passes, for /combat next."""
        return None

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> Action[Any] | None:
        """What an order comes to as an answer to this, if it is one."""
        return None


class Wait(FrozenModel):
    """What a view holds of an awaited decision."""

    side: Side
    players: tuple[UserId, ...]
    task: str
    decision: Awaited | None  # only for those who may answer


class TurnRules(ABC):
    """How one game's round runs when the bot keeps the turns."""

    tactics: ClassVar[type[Tactics]]

    @abstractmethod
    def units(self, table: Table) -> Sequence[Piece]:
        """The pieces that take turns and still can. A side with none has lost."""

    @abstractmethod
    def due(self, table: Table) -> Sequence[Awaited]:
        """What the round waits for now. With nothing, it is over."""

    def is_spent(self, table: Table, unit: Piece) -> bool:
        """Whether the unit can do nothing more, so that nobody need say that it is done."""
        return False

    def end_activation(self, scene: "Scene", unit: Piece) -> None:  # noqa: B027
        """Do what the game's rules say when a unit is done."""

    def standing_orders(self, table: Table) -> Sequence[str]:
        """The options of /orders that mean something in this game."""
        return ("fire",)

    def meanwhile(self, view: "TableView", unit: Piece) -> Iterable[Action[Any]]:
        """What the unit might be given to do out of turn."""
        return ()
