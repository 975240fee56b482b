"""Orders that are given now and carried out later: sealed ones, requests out of turn, and the rest of a move."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Self

from rules.core.memo import memoised
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT
from rules.engine.action import Action, Command
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import Event, OfPiece
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controllers, own_piece
from rules.engine.request import TableRequest

MAX_DEFERRED = 50  # for one side
AT_ONCE = "at once"  # as soon as any newer decision is made


@dataclass(frozen=True)
class OrderNoted(Event):
    """An order has been put by for its moment, or taken back."""

    order: Action[Any]
    moment: str
    withdrawn: bool = False


@dataclass(frozen=True)
class OrderDropped(OfPiece[Piece]):
    """An order's moment has come, and it can no longer be carried out."""

    why: str


class Deferred(Awaited):
    """An order that waits for its `moment`, which its game names and watches for. Only its side knows of it."""

    task: ClassVar[str] = "carry out an order"
    secret: ClassVar[bool] = True

    kind: Literal["deferred"] = "deferred"
    piece: PieceId
    order: str  # packed
    moment: str

    @property
    def about(self) -> tuple[PieceId, ...]:
        return (self.piece,)

    @property
    def is_pressing(self) -> bool:
        return self.moment == AT_ONCE

    @property
    @memoised
    def action(self) -> Action[Any]:
        return Action.unpack(self.order)

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, [self.piece])

    def automatic(self, table: Table) -> TableRequest:
        return CarryOut(id=self.id)


def deferred(table: Table, *moments: str) -> list[Deferred]:
    """Those for the first of the moments, then the next, each in the order given."""
    return [order for moment in moments for order in table.waiting(Deferred).values() if order.moment == moment]


def defer(ctx: ActionContext, piece: Piece, action: Action[Any], moment: str) -> Deferred:
    return ctx.wait_for(Deferred(side=piece.side, piece=piece.id, order=action.pack(), moment=moment))


class Defer(Action[Piece], tag="turn.defer", command="orders"):
    """Give an order for later. It is checked now, and again when its moment comes."""

    piece: PieceId
    order: str  # packed
    moment: str

    @classmethod
    def of(cls, piece: PieceId, action: Action[Any], moment: str) -> Self:
        return cls(piece=piece, order=action.pack(), moment=moment)

    @property
    @memoised
    def action(self) -> Action[Any]:
        return Action.unpack(self.order)

    def parts(self) -> list[Action[Any]]:
        return [self.action]

    def plan(self, table: Table, actor: Actor) -> Piece:
        piece = own_piece(table, actor, self.piece, Piece)
        self.action.plan(table, actor)
        given = [order for order in table.waiting(Deferred).values() if order.side == piece.side]
        if any(order.order == self.order for order in given):
            raise Refusal("You have given that order already. /turn shows it, and lets you take it back.")
        if len(given) >= MAX_DEFERRED:
            raise Refusal(f"{MAX_DEFERRED} of your orders are waiting already. /turn lets you take some back.")
        return piece

    def apply(self, ctx: ActionContext, plan: Piece) -> OrderNoted:
        ctx.keep_secret()
        defer(ctx, plan, self.action, self.moment)
        return OrderNoted(self.action, self.moment)


class Withdraw(Action[Deferred], tag="turn.withdraw", command="orders"):
    """Take back an order that is still waiting."""

    in_battle = LegalOrder()

    id: str

    def plan(self, table: Table, actor: Actor) -> Deferred:
        order = Deferred.open_to(table, actor, self.id)
        if order is None:
            raise Refusal("That order is no longer waiting. /turn shows those that are.")
        return order

    def apply(self, ctx: ActionContext, plan: Deferred) -> OrderNoted:
        ctx.keep_secret()
        ctx.settle(plan)
        return OrderNoted(plan.action, plan.moment, withdrawn=True)


class CarryOut(Command, tag="turn.carry-out"):
    """Do what a waiting order says, if that is still possible."""

    id: str

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        order = ctx.table.waiting(Deferred).get(self.id)
        if order is None:
            raise Refusal("That order is no longer waiting.")
        ctx.settle(order)
        try:
            order.action.plan(ctx.table, ctx.actor)
        except Refusal as refusal:
            return _DropOrder(piece=order.piece, why=refusal.cause[:MAX_TEXT])
        return order.action


class _DropOrder(Action[None], tag="turn.drop", command="orders"):
    piece: PieceId
    why: str

    def plan(self, table: Table, actor: Actor) -> None:
        """Nothing can be wrong with it."""

    def apply(self, ctx: ActionContext, plan: None) -> OrderDropped:
        ctx.keep_secret()
        return OrderDropped(ctx.table.pieces[self.piece], self.why)
