"""Commands, which hold what was typed, and the actions that they resolve to."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Generic, Self, TypeVar

from rules.core.people import Actor
from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Event, Reminder
from rules.engine.legality import Barred, Legality
from rules.engine.models.state import Table
from rules.engine.request import TableRequest
from rules.engine.view import TableView
from rules.map.hexes import Hex

PlanT = TypeVar("PlanT")


@dataclass(frozen=True)
class Forecast:
    """The exact chance of each way in which an action can turn out."""

    subject: object  # the plan, for a card to describe
    chances: dict[str, Fraction]  # by outcome, as a player would say it
    asides: tuple[Assumed | Reminder, ...] = ()
    estimate: bool = False  # a secret could change the chances


class CutShort(Exception):
    """Raised to stop an action early, keeping what it has done."""

    def __init__(self, result: Event) -> None:
        self.result = result


class Command(TableRequest):
    """What somebody typed: names, and options left to be guessed."""

    from_stock: bool = False  # its actor has confirmed that a bare stock name means a new piece

    @abstractmethod
    def resolve(self, ctx: ActionContext) -> "Action[Any]":
        """The action that is meant. This may add a stock piece or note a typed range, but it can't roll."""


class PreviewableCommand(Command):
    """A command whose action has a `forecast`."""

    preview: bool = False


class Action(TableRequest, Generic[PlanT]):
    """One exact thing to do, in ids and numbers. Menus, buttons and commands all come to one of these."""

    logged_as: ClassVar[str]
    performed_by: ClassVar[str | None] = None  # the field that holds the pieces whose turn it must be
    in_battle: ClassVar[Legality] = Barred()

    def __init_subclass__(cls, command: str | None = None, by: str | None = None, **options: Any) -> None:
        super().__init_subclass__(**options)
        if command:
            cls.logged_as = command
        if by:
            cls.performed_by = by

    @property
    def command(self) -> str:
        """The slash command's full name, for the log."""
        return self.logged_as

    def pieces(self, table: Table) -> list[Piece]:
        """The pieces whose ids it holds. Its card is private while any of them isn't public."""
        given, present = filter(None, vars(self).values()), table.pieces
        held = [item for value in given for item in (value if isinstance(value, tuple) else [value])]
        return [present[item] for item in held if isinstance(item, str) and item in present]

    def performers(self, table: Table) -> list[Piece]:
        """The units whose turn it must be, when turns are kept. With none, it can be done at any time."""
        held = getattr(self, self.performed_by) if self.performed_by else ()
        return [table.pieces[unit] for unit in (held if isinstance(held, tuple) else [held]) if unit in table.pieces]

    def legality(self, table: Table, actor: Actor) -> Legality:
        """What it counts as in the table's battle, for an action where that depends on more than its class."""
        return self.in_battle

    def parts(self) -> "Sequence[Action[Any]]":
        """The actions that it stands for, if it only carries others."""
        return [self]

    def way(self, plan: PlanT) -> Sequence[Hex]:
        """The hexes that its unit would move through, the start first."""
        return ()

    def blast_centre(self, table: Table, plan: PlanT) -> Hex | None:
        """Where it is aimed, if its fire falls on friend and foe alike."""
        return None

    def pressing_on(self) -> Self:
        """The same order, for a unit that isn't to stop when it sees a new enemy."""
        return self

    def out_of_turn(self, table: Table, actor: Actor) -> "Action[Any] | None":
        """What to do instead when it answers nothing that the game waits for."""
        return None

    def set_up(self, ctx: ActionContext) -> None:
        """Do what is done on demand for anybody who asks, such as seating a player or opening round 1."""

    @abstractmethod
    def plan(self, table: Table, actor: Actor) -> PlanT:
        """Work out everything up to the dice, or refuse. It changes nothing, and works on a view too."""

    def asides(self, table: Table, plan: PlanT) -> Iterable[Assumed | Reminder]:
        """The assumptions and advice to print, with the result or with the odds."""
        return ()

    @abstractmethod
    def apply(self, ctx: ActionContext, plan: PlanT) -> Event:
        """Carry out the plan and return its result. It can't refuse."""

    def forecast(self, view: TableView, plan: PlanT) -> Forecast:
        """The odds of a plan that was made from that view."""
        raise NotImplementedError
