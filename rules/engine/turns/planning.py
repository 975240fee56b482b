"""Sealing a plan, and the wait for both sides' plans when a battle goes by rounds."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from rules.core.people import Actor, UserId
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.context import ActionContext
from rules.engine.events import Event
from rules.engine.interfaces.ruleset import ruleset_for
from rules.engine.legality import LegalOrder
from rules.engine.missions.goals import in_action
from rules.engine.models.plan import Plan
from rules.engine.models.state import Table

_ALONGSIDE_PLANS = ("orders", "assign", "cp leader")  # commands for pieces that neither do nor show anything
_ONLY_BY_PLAN = "This battle goes by rounds, so every order is part of your plan. /turn opens it."


@dataclass(frozen=True)
class OrdersSent(Event):
    """A side has sealed its plan."""

    plan: Plan


class SendOrders(Action[None], tag="plan.send", command="orders"):
    """Seal a side's plan, in place of any that it had."""

    in_battle = LegalOrder()
    checked_already = unsaid = ("orders",)

    side: Side
    orders: Plan

    def plan(self, table: Table, actor: Actor) -> None:
        if not table.battle or (table.battle.side_of(actor.id) != self.side and actor.id not in table.gms):
            raise Refusal("Plans are for a side of your own, in a battle. /battle status shows who has which.")
        being_played = table.by_rounds and table.round and not yet_to_plan(table, busy=())
        if being_played or self.orders.round != round_to_plan(table, self.side):
            raise Refusal(f"It is too late to send orders for round {self.orders.round}. /turn shows what you can do.")

    def apply(self, ctx: ActionContext, plan: None) -> OrdersSent:
        sealed = self.orders.but(waits=self.orders.waits and not ctx.table.by_rounds)
        seal(ctx, self.side, sealed)
        return OrdersSent(sealed)


class Planning(Awaited):
    """A side has yet to send its orders for the round."""

    task: ClassVar[str] = "plan the round"
    needs_thought: ClassVar[bool] = True

    kind: Literal["planning"] = "planning"

    def deciders(self, table: Table) -> list[UserId]:
        players = table.force(self.side).players
        return [user for user in dict.fromkeys([*players, *table.gms]) if not table.seat(user).barred]

    def default(self, table: Table) -> Action[Any]:
        return SendOrders(side=self.side, orders=Plan(round=max(1, table.round)))

    def takes(self, table: Table, actor: Actor, action: Action[Any]) -> None:
        """A player who passed would send an empty plan in place of their draft."""
        if action.command == "combat next" and table.battle and table.battle.side_of(actor.id) == self.side:
            raise Refusal(_ONLY_BY_PLAN)


def seal(ctx: ActionContext, side: Side, plan: Plan) -> None:
    """Keep the plan, in a step that only the side's players and the GM may know of."""
    ctx.change_force(side, plan=plan)
    ctx.keep_secret(shared_with=ctx.table.forces[side].players)


def plan_of(table: Table, side: Side, round_number: int | None) -> Plan | None:
    """The side's sealed plan for that round."""
    plan = table.force(side).plan
    return plan if plan and plan.round == round_number else None


def round_to_plan(table: Table, side: Side) -> int | None:
    """The round in which the side's units next act, if they can be given orders for it yet."""
    battle, rules = table.battle, ruleset_for(table.game).turns
    if battle is None or battle.stage == "joining":
        return None
    if battle.stage == "deploying":
        setting_up = any(each.side == side and each.is_pressing for each in table.waiting(Awaited).values())
        return None if setting_up else 1
    to_act = any(unit.side == side and unit.id not in table.turns.done for unit in rules.units(table))
    number = table.round + (not (to_act or table.by_rounds))
    return number if number <= battle.rounds else None


def yet_to_plan(table: Table, busy: Container[Side]) -> list[Planning]:
    """At the pace of rounds. Round 1 is planned before the fighting begins, so that neither side has seen more."""
    if not (table.by_rounds and table.battle) or table.battle.stage == "joining":
        return []
    fielded = {unit.side for unit in in_action(table)}
    return [
        Planning(side=side)
        for side, force in table.battle.forces.items()
        if (side in fielded if table.round else side not in busy)
        and not (force.withheld or plan_of(table, side, max(1, table.round)))
    ]


def require_planned(table: Table, actor: Actor, action: Action[Any]) -> None:
    """At the pace of rounds a piece does nothing outside its plan, or it could look about before that was sent."""
    if not (table.by_rounds and table.round and table.battle and table.battle.side_of(actor.id)):
        return
    is_order = type(action.legality(table, actor)) is LegalOrder
    if is_order and action.pieces(table) and action.command not in _ALONGSIDE_PLANS:
        raise Refusal(_ONLY_BY_PLAN)
