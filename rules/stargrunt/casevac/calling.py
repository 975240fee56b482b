"""/casevac call."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground.access import entering
from rules.engine.ground.placing import stand
from rules.engine.legality import LegalOrder
from rules.engine.missions import reserves
from rules.engine.models.state import MAX_PIECES, Table
from rules.engine.pieces import names, stock
from rules.engine.view import TableView
from rules.stargrunt.combat import odds
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import Trial, Tried, attempt
from rules.stargrunt.movement.retreat import baseline
from rules.stargrunt.turn.acting import Effort, Order, OrderCommand, activate, own_unit, require_actions
from rules.stargrunt.turn.command import LEVELS, message_test

PROFILE, NAME = "Regular casevac", "Casevac"
CALLING = Effort(once=("called for casevac",))


@dataclass(frozen=True)
class CasevacCall:
    """A call for casevac, worked out up to the dice."""

    caller: Unit
    trial: Trial


@dataclass(frozen=True)
class CasevacCalled(InSight):
    """A call for casevac has got through, or hasn't."""

    caller: Unit
    tried: Tried

    def named(self) -> Mentions:
        return [self.caller]


class CallCasevacCommand(OrderCommand, PreviewableCommand, tag="sg.casevac-typed"):
    """/casevac call, as typed."""

    squad: str | None = None

    def resolve(self, ctx: ActionContext) -> "CallCasevac":
        return CallCasevac(unit=names.acting(ctx, self.squad, Unit, "squad").id)


class CallCasevac(Order[CasevacCall], tag="sg.casevac", command="casevac call", by="unit"):
    """Spend an action on calling a casevac, as on a message to the side's highest command."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> CasevacCall:
        rules, caller = rules_of(table), own_unit(table, actor, self.unit, Unit)
        reserves.require_support(table, caller.side, "casevac")
        if table.battle and table.round >= table.battle.rounds:
            raise Refusal("This is the last round, so a casevac would come too late.")
        require_actions(table, caller, CALLING)
        stock.require_room(table, 1 + len(table.state(StargruntState).casevacs))
        present = (unit.command for unit in table.every(Unit) if unit.side == caller.side and not unit.out_of_action)
        highest = max(present, key=LEVELS.index)
        return CasevacCall(caller, message_test(rules, caller, highest, _casevac_for(table, caller).lv))

    def apply(self, ctx: ActionContext, plan: CasevacCall) -> CasevacCalled:
        caller = activate(ctx, plan.caller, CALLING)
        tried, table = attempt(ctx, caller, plan.trial), ctx.table
        if tried.passed and table.battle:
            reserves.spend_support(ctx, caller.side, "casevac")
            reserves.send_for(ctx, _casevac_for(table, caller), baseline(table, caller))
        elif tried.passed:
            ctx.change_state(StargruntState, casevacs=(*table.state(StargruntState).casevacs, caller.id))
        return CasevacCalled(caller, tried)

    def forecast(self, view: TableView, plan: CasevacCall) -> Forecast:
        heard = odds.of_passing(plan.trial)
        return Forecast(plan, {"gets through": heard, "doesn't get through": 1 - heard})


def _casevac_for(table: Table, caller: Unit) -> Unit:
    profile = stock.profile(table.rules, PROFILE, Unit)
    if profile is None:
        raise Refusal(f"This table's house rules have made the {PROFILE} something else, so none can be called.")
    return profile.but(name=NAME, side=caller.side, owner=caller.owner)


def bring_casevacs(ctx: ActionContext) -> None:
    """Outside a battle, those that were called last round arrive. A battle brings its own reserves on."""
    callers = [ctx.table.get(caller, Unit) for caller in ctx.table.state(StargruntState).casevacs]
    ctx.change_state(StargruntState, casevacs=())
    for caller in filter(None, callers):
        if len(ctx.table.pieces) < MAX_PIECES:
            casevac = _casevac_for(ctx.table, caller).but(id=ctx.new_id(), name=ctx.table.free_name(NAME))
            ctx.put(casevac)
            if ctx.table.position(caller):
                stand(ctx, casevac, entering(ctx.table, casevac, baseline(ctx.table, caller)))
            ctx.tell(reserves.Arrived(caller.side, (casevac,)))
