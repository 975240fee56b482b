"""The automatic steps that work through a sealed plan: playing an order, changing one, and stopping to ask."""

from dataclasses import dataclass
from typing import Any

from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.models.plan import Plan, PlannedOrder
from rules.engine.models.state import Table
from rules.engine.turns.planning import plan_of, seal


@dataclass(frozen=True)
class PlanChanged(OfNoPiece):
    """An order no longer held, and the nearest sensible one has taken its place."""

    change: str
    why: str


@dataclass(frozen=True)
class PlanStopped(OfNoPiece):
    """A plan waits for its planner."""

    why: str


class FollowPlan(Command, tag="plan.follow"):
    """Play the order at that index, exactly as if it had been tapped."""

    side: Side
    number: int

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        plan = _in_force(ctx.table, self.side)
        ctx.change_force(self.side, plan=plan.replacing(self.number))
        order: Action[Any] = Action.unpack(plan.orders[self.number].order)
        return order if plan.waits else order.pressing_on()


class ChangePlan(Action[Plan], tag="plan.change", command="orders"):
    """Put other orders, or none, in place of the one at that index."""

    side: Side
    number: int
    instead: tuple[PlannedOrder, ...] = ()
    change: str
    why: str

    def plan(self, table: Table, actor: Actor) -> Plan:
        return _in_force(table, self.side).replacing(self.number, *self.instead)

    def apply(self, ctx: ActionContext, plan: Plan) -> PlanChanged:
        seal(ctx, self.side, plan)
        return PlanChanged(self.change, self.why)


class StopPlan(Action[Plan], tag="plan.stop", command="orders"):
    """Leave the rest of the round to the side's players, who may send the plan again."""

    side: Side
    why: str

    def plan(self, table: Table, actor: Actor) -> Plan:
        return _in_force(table, self.side).but(stopped=self.why)

    def apply(self, ctx: ActionContext, plan: Plan) -> PlanStopped:
        seal(ctx, self.side, plan)
        return PlanStopped(self.why)


def _in_force(table: Table, side: Side) -> Plan:
    if (plan := plan_of(table, side, table.round)) is None:
        raise Refusal("That plan is no longer in force.")
    return plan
