"""The interface through which /roll reads a game's skills and spends its command points."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, Generic

from rules.core.piece import Piece
from rules.dice.silhouette import Attempt
from rules.engine.context import ActionContext
from rules.engine.models.state import P, Table


@dataclass(frozen=True)
class NamedRoll:
    """A roll read from a piece's sheet."""

    name: str
    attempt: Attempt
    label: str  # the words that were neither skill nor specialization
    remark: str = ""


class Skills(ABC, Generic[P]):
    """What shared rolls need from the game whose pieces have Silhouette skills and command points."""

    kind: ClassVar[type[Piece]]

    @abstractmethod
    def is_skill(self, words: str) -> bool:
        """Whether a typed roll begins with something that any such piece could roll."""

    @abstractmethod
    def sheet_holder(self, table: Table, piece: P) -> P:
        """Whose skills the piece rolls: a vehicle's pilot, or else its own."""

    @abstractmethod
    def roll_named(self, table: Table, piece: P, words: str) -> NamedRoll:
        """Read words such as "small arms" or "agi" against the piece's sheet."""

    @abstractmethod
    def require_able(self, table: Table, piece: P, roll: str) -> None:
        """Refuse a roll, given by its name, that the piece is in no state to make."""

    @abstractmethod
    def has_dice_points(self, table: Table, piece: P) -> bool:
        """Whether the piece's side can ever buy dice with points at this table."""

    @abstractmethod
    def dice_points(self, table: Table, piece: P) -> int:
        """How many dice or re-rolls the piece's points could buy now."""

    @abstractmethod
    def require_dice_points(self, table: Table, piece: P, count: int) -> None:
        """Refuse, with the reason, unless points can buy that many."""

    @abstractmethod
    def pay_points(self, ctx: ActionContext, piece: P, count: int) -> int:
        """Spend up to that many points, and say how many there were."""

    @abstractmethod
    def dice_bought(self, table: Table, piece: P) -> int:
        """The dice that wait for the piece's next roll."""

    @abstractmethod
    def use_dice(self, ctx: ActionContext, piece: P, count: int) -> None:
        """Take up that many of the waiting dice."""
