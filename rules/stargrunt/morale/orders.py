"""Commands that take a morale test for something that happened on the players' own table."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsChoice
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, OfUnit, assumed
from rules.engine.legality import Correction
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import (
    Attempted,
    Cause,
    ConfidenceTested,
    LeaderReplaced,
    Strain,
    attempt,
    check_confidence,
    replace_leader,
    threats_of,
    trial,
)
from rules.stargrunt.turn.acting import Order, OrderCommand, in_play, own_unit, report

MAX_THREAT = 9

Threat: TypeAlias = Annotated[int, Field(ge=0, le=MAX_THREAT)]

CAUSES: dict[Cause, str] = {
    "first suppressed": "Suppressed by fire for the first time",
    "casualties": "Casualties from fire",
    "heavy casualties": "More casualties than survivors",
    "leader lost": "Its leader is a casualty",
    "overrun": "Overrun by a vehicle",
}


@dataclass(frozen=True)
class LeaderLost(InSight):
    """A unit has replaced a leader who fell away from the bot."""

    replaced: LeaderReplaced

    def named(self) -> Mentions:
        return [self.replaced.unit]


class LoseLeaderCommand(OrderCommand, tag="LoseLeader"):
    """/squad leader-loss, as typed."""

    squad: str

    def resolve(self, ctx: ActionContext) -> "LoseLeader":
        return LoseLeader(unit=names.acting(ctx, self.squad, Unit, "squad").id)


class _UnitOrder(Order[Unit]):
    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Unit:
        return own_unit(table, actor, self.unit, Unit)


class LoseLeader(_UnitOrder, tag="sg.leader-loss", command="squad leader-loss"):
    """Replace a unit's leader, and test its confidence. It removes no figure."""

    in_battle = Correction()

    def apply(self, ctx: ActionContext, plan: Unit) -> LeaderLost:
        replaced = replace_leader(ctx, plan)
        if tested := check_confidence(ctx, plan, threats_of(rules_of(ctx.table), plan, ["leader lost"])):
            ctx.tell(tested)
        report(ctx, plan)
        return LeaderLost(replaced)


@dataclass(frozen=True)
class ConfidenceChecked(OfUnit[Unit]):
    """A unit has been asked for a confidence test."""

    tested: ConfidenceTested | None  # none, if its motivation spares it


class _Threats(Request):
    threat: Threat | None = None
    cause: Cause | None = None
    artillery: bool = False
    abandoning: bool = False


class CheckConfidenceCommand(_Threats, OrderCommand, tag="CheckConfidence"):
    """/squad confidence, as typed. With no threat or cause, it asks what happened."""

    squad: str

    def resolve(self, ctx: ActionContext) -> "CheckConfidence":
        unit = in_play(names.acting(ctx, self.squad, Unit, "squad"))
        if self.threat is None and self.cause is None:
            raise NeedsChoice(f"What happened to {unit.name}?", "cause", {str(c): words for c, words in CAUSES.items()})
        return CheckConfidence(unit=unit.id, **self.options(_Threats))


class CheckConfidence(_Threats, _UnitOrder, tag="sg.confidence", command="squad confidence"):
    """Take a confidence test."""

    in_battle = Correction()

    def apply(self, ctx: ActionContext, plan: Unit) -> ConfidenceChecked:
        given = [] if self.threat is None else [Modifier(self.threat, "threat")]
        strains: dict[Strain, bool] = {"artillery or air attack": self.artillery, "abandoning wounded": self.abandoning}
        threats = given + threats_of(rules_of(ctx.table), plan, [self.cause] if self.cause else [])
        tested = check_confidence(ctx, plan, threats, (strain for strain, under in strains.items() if under))
        report(ctx, plan)
        return ConfidenceChecked(plan, tested)


class CheckReactionCommand(OrderCommand, tag="CheckReaction"):
    """/squad reaction, as typed."""

    squad: str
    threat: Threat | None = None

    def resolve(self, ctx: ActionContext) -> "CheckReaction":
        return CheckReaction(unit=names.acting(ctx, self.squad, Unit, "squad").id, threat=self.threat)


class CheckReaction(_UnitOrder, tag="sg.reaction", command="squad reaction"):
    """Take a reaction test."""

    in_battle = Correction()

    threat: Threat | None = None

    def asides(self, table: Table, plan: Unit) -> list[Assumed]:
        return assumed({"threat 0": self.threat is None})

    def apply(self, ctx: ActionContext, plan: Unit) -> Attempted:
        test = trial(rules_of(ctx.table), plan, "reaction", Modifier(self.threat or 0, "threat"))
        return Attempted(plan, "react", attempt(ctx, plan, test))
