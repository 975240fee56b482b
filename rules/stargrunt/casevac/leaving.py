"""/casevac leave, and the rise in confidence of the squads whose wounded it takes."""

from dataclasses import dataclass
from typing import get_args

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, OfUnit
from rules.engine.ground.placing import layout
from rules.engine.missions.leaving import LeaveMap, take_off
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.map.edges import Edge, from_edge
from rules.stargrunt.casevac.vehicle import Casevac
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import Confidence, Unit
from rules.stargrunt.morale.witnesses import call_witnesses, onlookers
from rules.stargrunt.turn.acting import Order, OrderCommand, own_unit, report, require_able


@dataclass(frozen=True)
class Relieved(OfUnit[Unit]):
    """A unit's confidence after its wounded were evacuated."""

    face: int
    was: Confidence


@dataclass(frozen=True)
class CasevacLeft(InSight):
    """A casevac has left a table that has no battle."""

    casevac: Casevac

    def named(self) -> Mentions:
        return [self.casevac]


def evacuate(ctx: ActionContext, casevac: Casevac) -> None:
    rules, own = rules_of(ctx.table).casevac, dict.fromkeys(patient.squad for patient in casevac.patients)
    rolled = {casevac.id, *own}  # nobody rolls twice for one departure
    for squad in filter(None, (ctx.table.get(squad, Unit) for squad in own)):
        if squad.out_of_action:
            continue
        with ctx.scope(squad.id):
            face = ctx.die("evacuation", 6, piece=squad)
            levels = 2 if face >= rules.two_levels else int(face >= rules.one_level)
            ctx.tell(Relieved(ctx.put(squad.heartened(levels, past_fatigue=True)), face, squad.confidence))
            friends = [friend for friend in onlookers(ctx.table, squad) if friend.id not in rolled]
            witnesses = ground_under(ctx.table, squad).witnesses(squad, friends, ())
            call_witnesses(ctx, squad, witnesses)
        rolled |= {witness.id for witness in witnesses}
        report(ctx, squad)


class SendOffCommand(OrderCommand, tag="sg.casevac-leave-typed"):
    """/casevac leave, as typed."""

    vehicle: str | None = None

    def resolve(self, ctx: ActionContext) -> "SendOff | LeaveMap":
        casevac = names.acting(ctx, self.vehicle, Casevac, "vehicle")
        return LeaveMap(unit=casevac.id) if ctx.table.battle else SendOff(unit=casevac.id)


class SendOff(Order[Casevac], tag="sg.casevac-leave", command="casevac leave", by="unit"):
    """Drive a casevac off the table. A battle has its own way of leaving."""

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Casevac:
        casevac = own_unit(table, actor, self.unit, Casevac)
        require_able(table, casevac, "move")
        if (at := hex_of(table, casevac)) and all(from_edge(layout(table).terrain, it, at) for it in get_args(Edge)):
            raise Refusal(f"{casevac.name} leaves from the edge of the map. Drive it there first.")
        return casevac

    def apply(self, ctx: ActionContext, plan: Casevac) -> CasevacLeft:
        evacuate(ctx, plan)
        take_off(ctx, plan)
        ctx.change_turns(acting=None)
        return CasevacLeft(plan)
