"""What a kind of unit does that others don't, for the rules, the menus and the computer."""

from collections.abc import Iterable, Sequence
from functools import singledispatch
from typing import Any, Generic

from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.interfaces.tactics import Tactics
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.models.unit import U, Unit


class Conduct(Generic[U]):
    """One unit. A kind with ways of its own registers a subclass with `conduct`."""

    def __init__(self, unit: U) -> None:
        self.unit = unit

    def orders(self, view: TableView) -> Iterable[Action[Any]]:
        """Those that only its kind can be given."""
        return ()

    def before_leaving(self, ctx: ActionContext) -> None:
        """Do what follows when it is about to leave the table by its own choice."""

    def habits(self, tactics: Tactics) -> Iterable[Request]:
        """What any computer player does first with it, best first."""
        return ()

    def destinations(self, view: TableView) -> Sequence[Hex]:
        """For a kind whose work isn't fighting, the hexes where it could do that work."""
        return ()


@singledispatch
def conduct(unit: Unit) -> Conduct[Any]:
    return Conduct(unit)
