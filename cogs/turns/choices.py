"""How a panel offers an order. Each game registers these for its own units, decisions and actions."""

from collections.abc import Callable, Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from bot.replies.card import Card, FormField
from cogs.shared.wording import sentence
from rules.core.piece import Piece
from rules.engine.awaited import Awaited
from rules.engine.request import Request, TableRequest
from rules.engine.view import TableView
from rules.map.hexes import FACINGS
from rules.map.layout import Position

# Topics. Any other is a page of its own, listed in More….
MOVE, ATTACK, MORE = "Move to…", "Attack…", "More…"
PLACE = "Deploy at…"
BUTTON, MAIN_BUTTON = "button", "main button"
LAST = "last"  # at the foot of More…


class Caption(NamedTuple):
    """An order's words in a menu or on a button. A menu lists those of most merit first."""

    text: str
    merit: float = 0


class HexForm(NamedTuple):
    """The form behind Other hex. Its answers become fields of `command`."""

    command: TableRequest
    fields: Sequence[FormField]


@singledispatch
def topic(order: Request, view: TableView) -> str:
    """Where the order is offered. This is asked before the order is planned, and must be quick."""
    return MORE


@singledispatch
def caption(order: Request, plan: Any, view: TableView) -> Caption:
    raise TypeError(f"nothing captions {type(order).__name__}")


@singledispatch
def order_words(order: Request, view: TableView) -> str:
    """An order that has been given for later, when it may no longer have a plan."""
    return caption(order, None, view).text


@singledispatch
def destination(order: Request) -> Position | None:
    """Where the order would put its unit. The panel ranks such orders by the ground, and says what is there."""
    return None


@singledispatch
def known_plan(order: Request, view: TableView) -> object | None:
    """The plan of an order with a destination, if listing it has found one already."""
    return None


@singledispatch
def readiness(unit: Piece, view: TableView) -> list[str]:
    """A few phrases on what the unit has left this round."""
    return []


@singledispatch
def hex_form(unit: Piece, view: TableView) -> HexForm | None:
    return None


@singledispatch
def prompt(decision: Awaited, view: TableView, unit: Piece | None) -> Card:
    """What the panel says of a decision. Its headline takes the place of the unit's name."""
    return Card(headline="" if unit else sentence(decision.task))


@singledispatch
def tip(decision: Awaited, view: TableView, unit: Piece | None) -> str:
    """What a newcomer needs to know just now, in a battle that teaches."""
    return ""


def offered(kind: type[Request], where: str, words: str | Callable[[Any, TableView], str]) -> None:
    """Register an order whose topic is fixed, and whose caption needs no plan."""
    topic.register(kind, lambda order, view: where)
    caption.register(kind, lambda order, plan, view: Caption(words if isinstance(words, str) else words(order, view)))


def facing_field(unit: Piece) -> list[FormField]:
    facings = {str(facing): str(facing) for facing in FACINGS}
    return [FormField("Facing", "facing", options=facings)] if unit.driven else []
