"""Standing orders: /orders and Overwatch, which answer for a player so that the game needn't stop."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import get_args

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, OfUnit
from rules.engine.interfaces.ruleset import unit_ids
from rules.engine.legality import LegalOrder
from rules.engine.models.progress import (
    FirstMover,
    Initiative,
    Readiness,
    SideOrders,
    StandingOrders,
    UnitOrders,
    WhenCharged,
)
from rules.engine.models.state import Table
from rules.engine.permissions import controls, own_piece
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.view import TableView

_VALUES = {
    "fire": get_args(Readiness),
    "defend": get_args(Readiness),
    "initiative": get_args(Initiative),
    "first": get_args(FirstMover),
    "charged": get_args(WhenCharged),
}
_OF_UNITS = frozenset(UnitOrders.model_fields)
_UNASKED = {"fire": "free", "defend": "free", "charged": "stand"}  # in place of ask, when a battle goes by rounds


@dataclass(frozen=True)
class OrdersGiven(InSight):
    """Standing orders have changed."""

    units: tuple[Piece, ...]

    def named(self) -> Mentions:
        return self.units


@dataclass(frozen=True)
class OnOverwatch(OfUnit[Piece]):
    """A unit will fire at will for the rest of the round."""


def fire_order(table: Table, unit: Piece) -> str:
    """Whether it fires at an enemy that moves. Free turns stop no move for that, so the players roll their own."""
    if not table.kept:
        return "hold"
    return "free" if unit.id in table.turns.overwatch else order_in_force(table, unit, "fire")


def defend_order(table: Table, unit: Piece) -> str:
    return order_in_force(table, unit, "defend")


def commanded(table: Table, user: UserId | None) -> list[Piece]:
    """The pieces that a person's orders are for, unless they name one: for a GM, not the players'."""
    own = [piece for piece in table.pieces.values() if controls(table, user, piece)]
    return [piece for piece in own if user not in table.gms or piece.owner in (None, user)]


class OrderOptions(Request):
    """What /orders sets. None leaves an order as it is."""

    fire: Readiness | None = None
    defend: Readiness | None = None
    initiative: Initiative | None = None
    first: FirstMover | None = None
    charged: WhenCharged | None = None


class GiveOrdersCommand(OrderOptions, Command, tag="orders.typed"):
    """/orders, as typed. `piece` may be a list or a side."""

    piece: str | None = None

    def resolve(self, ctx: ActionContext) -> "GiveOrders":
        table = ctx.table
        named = names.side_or_several(ctx, self.piece, Piece) if self.piece else commanded(table, ctx.actor.id)
        return GiveOrders(units=unit_ids(ctx.table, named), **self.options(OrderOptions))


class GiveOrders(OrderOptions, Action[list[Piece]], tag="orders", command="orders"):
    """Give standing orders to some units, and to their sides."""

    in_battle = LegalOrder("fire", "defend", "initiative", "first", "charged")

    units: tuple[PieceId, ...]

    def plan(self, table: Table, actor: Actor) -> list[Piece]:
        if not self.units:
            raise Refusal("You have no piece here to give orders to. /battle start brings some, and so does /add.")
        return [own_piece(table, actor, unit, Piece) for unit in self.units]

    def apply(self, ctx: ActionContext, plan: list[Piece]) -> OrdersGiven:
        old = ctx.table.orders
        for_units = self.model_dump(include=set(UnitOrders.model_fields), exclude_none=True)
        for_sides = self.model_dump(include=set(SideOrders.model_fields), exclude_none=True)
        units = {unit.id: old.of_unit(unit.id).but(**for_units) for unit in plan if for_units}
        sides = {unit.side: old.of_side(unit.side).but(**for_sides) for unit in plan if for_sides}
        ctx.change(orders=StandingOrders(units=old.units | units, sides=old.sides | sides))
        ctx.keep_secret()
        return OrdersGiven(tuple(plan))


class Overwatch(Action[Piece], tag="turn.overwatch", command="orders"):
    """Set a unit's fire order to `free` until the round ends."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Piece:
        unit = own_piece(table, actor, self.unit, Piece)
        if fire_order(table, unit) == "free":
            raise Refusal(f"{unit.name} fires at will already.")
        return unit

    def apply(self, ctx: ActionContext, plan: Piece) -> OnOverwatch:
        ctx.change_turns(overwatch=(*ctx.table.turns.overwatch, plan.id))
        ctx.keep_secret()
        return OnOverwatch(plan)


def order_in_force(table: Table, unit: Piece, name: str) -> str:
    """The value of one of the options of /orders."""
    orders = table.orders.of_unit(unit.id) if name in _OF_UNITS else table.orders.of_side(unit.side)
    value = getattr(orders, name) or ("hold" if table.battle or unit.owner in table.auto_defenders else "ask")
    return _UNASKED.get(name, value) if value == "ask" and table.by_rounds else str(value)


def other_orders(view: TableView, unit: Piece, names: Iterable[str]) -> Iterator[GiveOrders]:
    """Each change of one standing order: for the unit, and then for all its side."""
    own = unit_ids(view, (piece for piece in commanded(view, view.viewer) if piece.side == unit.side))
    for units, name in product(dict.fromkeys([(unit.id,), own or (unit.id,)]), names):
        if name in _OF_UNITS or units == (unit.id,):
            held = {order_in_force(view, view.pieces[each], name) for each in units}
            values = (it for it in _VALUES[name] if not (it == "ask" and name in _UNASKED and view.by_rounds))
            yield from (GiveOrders(units=units, **{name: value}) for value in values if held != {value})
