"""The interface that a game implements for the bot to keep its turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal

from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.interfaces.foresight import Foresight
from rules.engine.interfaces.tactics import Tactics
from rules.engine.models.battle import Support
from rules.engine.models.state import P, Table
from rules.engine.view import TableView
from rules.map.edges import Edge


class TurnRules(ABC, Generic[P]):
    """How one game's round runs when the bot keeps the turns."""

    tactics: ClassVar[type[Tactics]]
    foresight: ClassVar[type[Foresight[Any]]]
    support: ClassVar[tuple[Support | Literal["reserves"], ...]] = ()  # what its units can call for

    @abstractmethod
    def units(self, table: Table) -> Sequence[Piece]:
        """The pieces that take turns and still can. A side with none has lost."""

    @abstractmethod
    def due(self, table: Table) -> Sequence[Awaited]:
        """What the round waits for now. With nothing, it is over."""

    def before_activation(self, draft: TableView, side: Side) -> Awaited | None:
        """What the side would be asked before its next unit's activation, as far as its draft of a plan can tell."""
        return None

    def is_spent(self, table: Table, unit: P) -> bool:
        """Whether the unit can do nothing more, so that nobody need say that it is done."""
        return False

    def end_activation(self, ctx: ActionContext, unit: P) -> None:
        """Do what the game's rules say when a unit is done."""

    def standing_orders(self, table: Table) -> Sequence[str]:
        """The options of /orders that mean something in this game."""
        return ("fire",)

    def meanwhile(self, view: TableView, unit: P) -> Iterable[Action[Any]]:
        """What the unit might be given to do out of turn."""
        return ()

    def prepare(self, ctx: ActionContext) -> None:
        """Ask for whatever else a battle's sides settle while they deploy."""

    def passengers(self, table: Table, unit: P) -> Sequence[Piece]:
        """The units that ride in it, and so arrive and leave with it."""
        return ()

    def wounded_with(self, table: Table, unit: P) -> Mapping[PieceId, int]:
        """The wounded figures that would leave with the unit, by the squad that they belong to."""
        return {}

    def home_exit(self, table: Table, unit: P) -> Edge | None:
        """An edge that the unit may leave by, though no goal says so."""
        return None

    def require_move_off(self, table: Table, unit: P) -> None:
        """Refuse unless the unit, which stands on the map's edge, could move one hex more."""

    def move_off(self, ctx: ActionContext, unit: P) -> None:
        """Do what the game's rules say when a unit is about to leave by an edge."""
