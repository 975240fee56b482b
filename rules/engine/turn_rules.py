"""The interface that a game implements for the bot to keep its turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from rules.core.piece import Piece
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.state import Table
from rules.engine.tactics import Tactics
from rules.engine.view import TableView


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

    def end_activation(self, ctx: ActionContext, unit: Piece) -> None:  # noqa: B027
        """Do what the game's rules say when a unit is done."""

    def standing_orders(self, table: Table) -> Sequence[str]:
        """The options of /orders that mean something in this game."""
        return ("fire",)

    def meanwhile(self, view: TableView, unit: Piece) -> Iterable[Action[Any]]:
        """What the unit might be given to do out of turn."""
        return ()
