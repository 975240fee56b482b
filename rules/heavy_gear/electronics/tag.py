"""/tag: marking a target with a designator, for guided weapons."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.dice.silhouette import Attempt, Check, Modifier, net, nonzero
from rules.engine.action import Command
from rules.engine.checks import Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.heavy_gear.electronics import comms, spectrum
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.turn import acting, sequence
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import finding, readiness


@dataclass(frozen=True)
class Tagging(InSight):
    """A designator's roll against a target."""

    unit: Vehicle
    target: Fighter
    check: Check
    base: int  # the threshold, before its difficulty
    difficulty: tuple[Modifier, ...]

    def named(self) -> Mentions:
        return self.unit, self.target

    @property
    def threshold(self) -> int:
        return self.base + net(self.difficulty)

    @property
    def tagged(self) -> bool:
        return self.check.total > self.threshold


class TagCommand(Staked, Command, tag="Tag"):
    """/tag, as typed."""

    target: str
    unit: str | None = None

    def resolve(self, ctx: ActionContext) -> "Tag":
        unit = finding.own_with(ctx, self.unit, "designator")
        return Tag(unit=unit.id, target=finding.foe(ctx, self.target, unit).id, **self.options(Staked))


class TagPlan(NamedTuple):
    """Who designates what."""

    unit: Vehicle
    target: Fighter
    stake: Stake


class Tag(Staked, CombatAction[TagPlan], tag="hg.tag", command="tag", by="unit"):
    """Spend an action to mark a target with a designator."""

    in_battle = LegalOrder()

    unit: PieceId
    target: PieceId

    def plan(self, table: Table, actor: Actor) -> TagPlan:
        unit = readiness.require_system(readiness.own_unit(table, actor, self.unit), "designator")
        target = readiness.target(table, actor, self.target)
        ground_under(table, unit, target).require_sight(unit, target)
        readiness.require_action(table, unit)
        return TagPlan(unit, target, self.stake(table, actor, unit, _attempt(table, unit)))

    def asides(self, table: Table, plan: TagPlan) -> list[Assumed]:
        return ground_under(table, plan.unit).assumed_speeds(plan.unit, plan.target)

    def apply(self, ctx: ActionContext, plan: TagPlan) -> Tagging:
        target = plan.target
        with acting.action(ctx, ctx.put(speeds.held(ctx.table, plan.unit))) as unit:
            rolled = check(ctx, "skill", unit, _attempt(ctx.table, unit), plan.stake)
        rules, ecm = rules_of(ctx.table), spectrum.against_designators(ctx.table, unit.side)
        tagging = Tagging(unit, target, rolled, rules.tag.threshold, nonzero(target.motion(rules), (ecm, "ECM")))
        if tagging.tagged and unit.side not in target.turn.tagged_by:
            ctx.put(ctx.latest(target).this_turn(tagged_by=(*target.turn.tagged_by, unit.side)))
        return tagging


def _attempt(table: Table, unit: Vehicle) -> Attempt:
    designator = (unit.rating("designator") or 0, "designator")
    return comms.attempt(table, unit).plus(
        designator, speeds.attacking(table, unit), *sequence.multi_action_penalty(table, unit)
    )
