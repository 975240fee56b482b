"""The hooks by which each game puts its orders, units and decisions on a panel."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import singledispatch
from typing import Any, NamedTuple

import data
from bot.replies.card import Card, FormField
from bot.replies.markup import italic
from cogs.shared.dice import whole_percent
from cogs.shared.wording import sentence
from rules.core.piece import Piece
from rules.engine.action import Command
from rules.engine.awaited import Awaited
from rules.engine.orders.listing import Turn, with_plans
from rules.engine.request import Request, TableRequest
from rules.engine.view import TableView
from rules.map.hexes import FACINGS, Hex, Hexside
from rules.map.layout import Position

# Topics. Any other is a page of its own, listed in More….
MOVE, ATTACK, MORE = "Move to…", "Attack…", "More…"
PLACE, GET_OUT = "Deploy at…", "Get out at…"
BUTTON, MAIN_BUTTON = "button", "main button"
LAST = "last"  # at the foot of More…

TO_HEX = FormField("Hex", "to", hint="Such as K7, or waypoints: K7 M6", required=True)


class Caption(NamedTuple):
    """An order's words in a menu or on a button. A menu lists those of most merit first."""

    text: str
    odds: str = ""  # its chances and warnings, in smaller print
    merit: float = 0
    hex: Hex | None = None  # to mark on the picture
    wall: Hexside | None = None
    why: str = ""  # the reason that a hint gives for it, where its words and odds don't show one


class Offer(NamedTuple):
    """Where and how a panel offers an order. A unit can have hundreds, so all that is slow waits for the plan."""

    topic: str
    caption: Callable[[Any], Caption]  # given the order's plan
    to: Position | None = None  # where it would put its unit. Such orders are ranked by what is there
    given: str = ""  # its words once it has been given for later, if its caption needs a plan
    found: Callable[[], object] = lambda: None  # its plan, if listing it has found one already


class HexForm(NamedTuple):
    """The form behind Other hex. Its answers become fields of `command`."""

    command: TableRequest
    fields: Sequence[FormField]


class UnitPanel(NamedTuple):
    """What a panel has of the unit in hand, beside its orders."""

    status: Sequence[str] = ()  # a few phrases on what it has left this round
    hex_form: HexForm | None = None
    tip: Sequence[str] = ()  # lines of advice, for its activation
    staying_tip: Sequence[str] = ()  # in their place, once it has chosen to stay


@singledispatch
def offer(order: Request, view: TableView) -> Offer:
    raise TypeError(f"nothing offers {type(order).__name__}")


@singledispatch
def unit_panel(unit: Piece, view: TableView) -> UnitPanel:
    return UnitPanel()


@singledispatch
def prompt(decision: Awaited, view: TableView, unit: Piece | None) -> Card:
    """What the panel says of a decision. Its headline takes the place of the unit's name."""
    return Card(headline="" if unit else sentence(decision.task))


@singledispatch
def framed(view: TableView, panel: Card, turn: Turn) -> Card:
    """The panel, with whatever its kind of view adds."""
    return panel


def offered(kind: type[Request], topic: str, words: str | Callable[[Any, Any, TableView], str | Caption]) -> None:
    """Register an order whose topic is fixed. `words` can be a function of the order, its plan and the view."""

    def caption(order: Request, plan: object, view: TableView) -> Caption:
        said = words if isinstance(words, str) else words(order, plan, view)
        return Caption(said) if isinstance(said, str) else said

    offer.register(kind, lambda order, view: Offer(topic, lambda plan: caption(order, plan, view)))


def order_words(order: Request, view: TableView) -> str:
    """An order that has been given for later, when it may no longer have a plan."""
    how = offer(order, view)
    return how.given or how.caption(None).text


def menu_words(order: Request, view: TableView) -> str:
    """As its menu has it now, or nothing for one that was typed."""
    listed_orders = () if isinstance(order, Command) else with_plans(view, [order])
    return next((offer(order, view).caption(plan).text for _, plan in listed_orders), "")


def chance_to(deed: str, chance: Fraction | float | None, *, estimate: object = False) -> str:
    """As in "~58% to hit". With no chance, as nothing is rolled, it is empty."""
    return "" if chance is None else f"{whole_percent(chance, estimate=estimate)} to {deed}"


def is_coached(view: TableView) -> bool:
    return bool(view.battle and view.battle.coached)


def tip(view: TableView, name: str) -> list[str]:
    """A line for a newcomer, in a battle that teaches."""
    return [italic(data.load("help")["tips"][name])] if is_coached(view) else []


def facing_field(unit: Piece) -> list[FormField]:
    facings = {str(facing): str(facing) for facing in FACINGS}
    return [FormField("Facing", "facing", options=facings)] if unit.driven else []
