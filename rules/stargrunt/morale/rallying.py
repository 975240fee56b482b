"""A unit's ways to steady itself: rallying, shaking off suppression and going In Position."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, OfUnit, assumed
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Confidence, Cover, Unit
from rules.stargrunt.morale.trials import Attempted, Trial, Tried, attempt, trial
from rules.stargrunt.movement.advance import Inches
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    activate,
    as_reported,
    balk,
    is_refereed,
    own_unit,
    report,
    require_able,
    require_actions,
)
from rules.stargrunt.turn.command import communication, require_command

RALLYING = Effort(once=("rallied",))
DIGGING_IN = Effort(risks=("go In Position",), quiet=True)


@dataclass(frozen=True)
class RallyPlan:
    """A rally, worked out up to the dice."""

    unit: Unit
    leader: Unit
    message: Trial | None
    trial: Trial


@dataclass(frozen=True)
class Rallied(OfUnit[Unit]):
    """A unit has been rallied, or has failed to be."""

    tried: Tried | None  # none if the leader didn't get through
    now: Confidence
    message: Tried | None = None


class RallyCommand(OrderCommand, tag="Rally"):
    """/squad rally, as typed."""

    squad: str
    leader: str | None = None
    distance: Inches | None = None

    def resolve(self, ctx: ActionContext) -> "Rally":
        unit = names.acting(ctx, self.squad, Unit, "squad")
        leader = names.acting(ctx, self.leader, Unit, "leader").id if self.leader else None
        return Rally(unit=unit.id, leader=leader, distance=self.distance)


class Rally(Order[RallyPlan], tag="sg.rally", command="squad rally"):
    """Try to raise a unit's confidence, for an action of its own leader's or of another's."""

    in_battle = LegalOrder("leader")

    unit: PieceId
    leader: PieceId | None = None
    distance: Inches | None = None

    def performers(self, table: Table) -> list[Piece]:
        return [piece for piece in self.pieces(table) if piece.id == (self.leader or self.unit)][:1]

    def plan(self, table: Table, actor: Actor) -> RallyPlan:
        unit = own_unit(table, actor, self.unit, Unit)
        if unit.confidence == "Confident":
            raise Refusal(f"{unit.name} is Confident already. Name a unit that has lost confidence.")
        if not unit.can_rally:
            raise Refusal(f"{unit.name} is {unit.fatigue}, so it can't be better than {unit.confidence}.")
        leader = own_unit(table, actor, self.leader or self.unit, Unit)
        require_actions(table, leader, RALLYING)
        test = trial(rules_of(table), unit, "rally", Modifier(leader.lv, "rallying leader"))
        if leader.id == unit.id:
            return RallyPlan(unit, leader, None, test)
        if is_refereed(table, unit):
            require_command(leader, unit)
        return RallyPlan(unit, leader, communication(table, actor, leader, unit, self.distance), test)

    def asides(self, table: Table, plan: RallyPlan) -> list[Assumed]:
        return assumed({"rallied by its own leader": not self.leader})

    def apply(self, ctx: ActionContext, plan: RallyPlan) -> Rallied:
        leader, unit = activate(ctx, plan.leader, RALLYING), show(ctx, plan.unit)
        message = attempt(ctx, leader, plan.message) if plan.message else None
        tried = attempt(ctx, unit, plan.trial) if message is None or message.passed else None
        unit = ctx.put(unit.heartened(1)) if tried and tried.passed else unit
        report(ctx, unit)
        return Rallied(unit, tried, unit.confidence, message)


class UnsuppressCommand(OrderCommand, tag="Unsuppress"):
    """/squad unsuppress, as typed."""

    squad: str

    def resolve(self, ctx: ActionContext) -> "Unsuppress":
        return Unsuppress(unit=names.acting(ctx, self.squad, Unit, "squad").id)


class Unsuppress(Order[Unit], tag="sg.unsuppress", command="squad unsuppress", by="unit"):
    """Try to remove one suppression marker."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Unit:
        unit = own_unit(table, actor, self.unit, Unit)
        if not unit.suppression:
            raise Refusal(f"{unit.name} has no suppression marker, so it is free to act.")
        require_actions(table, unit)
        return unit

    def apply(self, ctx: ActionContext, plan: Unit) -> Attempted:
        unit = activate(ctx, plan, Effort(quiet=True))
        tried = attempt(ctx, unit, trial(rules_of(ctx.table), unit, "unsuppress"))
        if tried.passed:
            ctx.put(unit.but(suppression=unit.suppression - 1))
        report(ctx, unit)
        return Attempted(unit, "unsuppress", tried)


class TakePositionCommand(OrderCommand, tag="TakePosition"):
    """/squad position, as typed."""

    squad: str
    cover: Cover | None = None
    defences: bool | None = None
    leave: bool = False

    def resolve(self, ctx: ActionContext) -> "TakePosition | LeavePosition":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        if self.leave:
            return LeavePosition(unit=squad.id)
        return TakePosition(squad=squad.id, cover=self.cover, defences=self.defences)


class TakePosition(Order[Squad], tag="sg.position", command="squad position", by="squad"):
    """Try to go In Position."""

    in_battle = LegalOrder()

    squad: PieceId
    cover: Cover | None = None
    defences: bool | None = None

    def plan(self, table: Table, actor: Actor) -> Squad:
        squad = own_unit(table, actor, self.squad, Squad)
        if squad.in_position:
            raise Refusal(f"{squad.name} is in position already, and stays so until it moves.")
        require_able(table, squad, "dig in", DIGGING_IN)
        ground_under(table, squad).admit(actor, cover=self.cover, defences=self.defences)
        return as_reported(squad, cover=self.cover, defences=self.defences)

    def asides(self, table: Table, plan: Squad) -> list[Assumed]:
        return ground_under(table, plan).assumed({_shelter(plan): self.cover is None and not self.defences})

    def apply(self, ctx: ActionContext, plan: Squad) -> Attempted:
        rules, squad = rules_of(ctx.table), activate(ctx, ctx.put(plan), DIGGING_IN)
        threat = Modifier(rules.position_threat[squad.shelter], _shelter(squad))
        tried = attempt(ctx, squad, trial(rules, squad, "reaction", threat))
        report(ctx, ctx.put(squad.but(in_position=True)) if tried.passed else balk(ctx, squad, *DIGGING_IN.risks))
        return Attempted(squad, "dig in", tried)


@dataclass(frozen=True)
class LeftPosition(InSight):
    """A squad has made ready to move."""

    squad: Squad

    def named(self) -> Mentions:
        return [self.squad]


class LeavePosition(Order[Squad], tag="sg.leave-position", command="squad position", by="unit"):
    """Spend an action on leaving a position, which spares the test that a move would take."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Squad:
        squad = own_unit(table, actor, self.unit, Squad)
        if not squad.in_position:
            raise Refusal(f"{squad.name} isn't in position, so it can just /squad move.")
        require_actions(table, squad)
        return squad

    def apply(self, ctx: ActionContext, plan: Squad) -> LeftPosition:
        report(ctx, ctx.put(activate(ctx, plan).out_of_position()))
        return LeftPosition(plan)


def _shelter(squad: Squad) -> str:
    return "in the open" if squad.shelter == "none" else f"in {squad.shelter} cover"
