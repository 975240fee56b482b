"""Passing, and other ways of spending a side's go without activating a unit."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.events import Public, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.seats import side_of
from rules.engine.turns.activation import is_done
from rules.engine.turns.faults import TurnFault, enforce, reminders
from rules.engine.turns.waiting import awaited, whom
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.turn.acting import Order, OrderCommand


@dataclass(frozen=True)
class Passed(Public):
    """A side lets the other go on."""

    side: Side


def spend_go(ctx: ActionContext, side: Side) -> None:
    if ctx.table.turns.side:
        ctx.change_turns(side=side, group=(), passed=True, acting=None)


def on_the_table(table: Table, side: Side, *, unactivated: bool = False) -> int:
    """Its units, as both sides can count them: each marker is one, whether it is a dummy or not."""
    shown = (unit for unit in table.every(Unit) if unit.side == side and not (unit.hidden or unit.out_of_action))
    counted = sum(not (unactivated and is_done(table, unit)) for unit in shown)
    return counted + sum(marker.side == side for marker in markers(table))


def _needless_pass(table: Table, side: Side) -> TurnFault | None:
    """A side may pass while it has fewer units left, and not twice running."""
    others = (on_the_table(table, other, unactivated=True) for other in table.sides if other != side)
    again = table.turns.side == side and table.turns.passed
    if not again and on_the_table(table, side, unactivated=True) < max(others, default=0):
        return None
    return TurnFault("A side may pass only while it has fewer units left to activate.", "/turn opens your panel.")


class PassCommand(OrderCommand, tag="sg.pass-typed"):
    """/squad pass, as typed."""

    def resolve(self, ctx: ActionContext) -> "Pass":
        own = (each.side for each in awaited(ctx.table) if ctx.actor.id in each.deciders(ctx.table))
        return Pass(side=next(own, None) or side_of(ctx.table, ctx.actor.id))


class Pass(Order[None], tag="sg.pass", command="squad pass"):
    """Let the other side activate next."""

    in_battle = LegalOrder()

    side: Side

    def out_of_turn(self, table: Table, actor: Actor) -> None:
        raise Refusal(f"A side passes in place of an activation, and the game waits for {whom(table)}.")

    def plan(self, table: Table, actor: Actor) -> None:
        enforce(table, _needless_pass(table, self.side))

    def asides(self, table: Table, plan: None) -> list[Reminder]:
        return reminders(table, _needless_pass(table, self.side))

    def apply(self, ctx: ActionContext, plan: None) -> Passed:
        spend_go(ctx, self.side)
        return Passed(self.side)
