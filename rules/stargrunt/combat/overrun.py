"""An armored vehicle drives through a squad."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.ladder import Success
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.stargrunt.combat.casualties import Volley, strike
from rules.stargrunt.combat.contest import Contest, Contested, oppose, quality_die, size_die, size_threat
from rules.stargrunt.combat.odds import AttackOdds, either, of_attack, of_passing
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.mines.fields import may_meet_hidden_mines
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import HitDice, Impact
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.panic import check_attacked
from rules.stargrunt.morale.trials import Trial, Tried, attempt, check_morale, suppress, trial
from rules.stargrunt.movement.advance import Advance, Approach, Inches, advance, combat_moves
from rules.stargrunt.turn.acting import (
    Order,
    OrderCommand,
    activate,
    as_reported,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
)

OverrunOutcome: TypeAlias = Literal["short", Success]


@dataclass(frozen=True)
class OverrunPlan:
    """An overrun, worked out up to the dice."""

    vehicle: Afv
    squad: Squad
    approach: Approach
    reaction: Trial
    holding: Contest  # if the squad passes that
    failing: Contest
    blow: HitDice

    @property
    def reaches(self) -> Fraction:
        """The chance that the vehicle gets to the squad."""
        return self.approach.chance()

    @property
    def odds(self) -> AttackOdds:
        holding, failing = of_attack(self.holding, self.blow), of_attack(self.failing, self.blow)
        return either(of_passing(self.reaction), holding, failing).provided(self.reaches, "falls short")


@dataclass(frozen=True)
class Overran(InSight):
    """An overrun, as far as it went."""

    plan: OverrunPlan
    advance: Advance
    reaction: Tried | None = None
    contested: Contested | None = None
    volley: Volley | None = None

    def named(self) -> Mentions:
        return self.plan.vehicle, self.plan.squad

    @property
    def outcome(self) -> OverrunOutcome:
        return self.contested.success if self.contested else "short"


class _OverrunOptions(Request):
    moved: bool | None = None
    defences: bool | None = None
    distance: Inches | None = None


class OverrunCommand(_OverrunOptions, OrderCommand, PreviewableCommand, tag="Overrun"):
    """/overrun, as typed."""

    vehicle: str
    target: str

    def resolve(self, ctx: ActionContext) -> "Overrun":
        vehicle = names.acting(ctx, self.vehicle, Afv, "vehicle")
        target = names.target(ctx, self.target, Squad, vehicle)
        return Overrun(vehicle=vehicle.id, target=target.id, **self.options(_OverrunOptions))


class Overrun(_OverrunOptions, Order[OverrunPlan], tag="sg.overrun", command="overrun", by="vehicle"):
    """Drive an armored vehicle through a squad."""

    in_battle = LegalOrder()

    vehicle: PieceId
    target: PieceId

    def plan(self, table: Table, actor: Actor) -> OverrunPlan:
        rules, vehicle = rules_of(table), own_unit(table, actor, self.vehicle, Afv)
        if vehicle.armor < rules.overrun.least_armor:
            needs = f"only an armored vehicle of class {rules.overrun.least_armor} or more can overrun"
            raise Refusal(f"{vehicle.name} has armor class {vehicle.armor}, and {needs}. It can /fire.")
        require_able(table, vehicle, "overrun")
        squad = as_reported(enemy_unit(table, actor, self.target, Squad), moved=self.moved, defences=self.defences)
        ground = ground_under(table, vehicle, squad)
        approach = ground.through(vehicle, squad, combat_moves(rules, vehicle, 1, self.distance))
        ground.admit(actor, **self.options(_OverrunOptions))
        reaction = trial(rules, squad, "reaction", size_threat(rules, vehicle))
        holding = _contest(rules, vehicle, squad, suppressed=bool(squad.suppression))
        failing = _contest(rules, vehicle, squad, suppressed=True)
        blow = squad.hit_by(rules, Impact(size_die(rules, vehicle, "impact")), "none")
        return OverrunPlan(vehicle, squad, approach, reaction, holding, failing, blow)

    def asides(self, table: Table, plan: OverrunPlan) -> list[Assumed | Reminder]:
        squad = plan.squad
        assumptions = {
            "clear ground": True,
            "within reach": self.distance is None,
            "no field defences": self.defences is None and not squad.defences,
            f"{squad.name} hasn't moved": self.moved is None and not (squad.turn.moved or squad.suppression),
        }
        return [*friendly_fire(plan.vehicle, squad), *ground_under(table, plan.vehicle, squad).assumed(assumptions)]

    def apply(self, ctx: ActionContext, plan: OverrunPlan) -> Overran:
        vehicle, squad = plan.vehicle, ctx.put(plan.squad)
        charge = advance(ctx, activate(ctx, vehicle), plan.approach)
        if not charge.arrived:
            return Overran(plan, charge)
        reaction = attempt(ctx, squad, plan.reaction)
        if not reaction.passed:
            suppress(ctx, squad)
        contested = oppose(ctx, plan.holding if reaction.passed else plan.failing, vehicle, squad)
        volley = strike(ctx, vehicle, squad, contested, plan.blow)
        if contested.success != "none":
            suppress(ctx, squad)
            check_morale(ctx, squad, "overrun")
        check_attacked(ctx, squad, vehicle)
        report(ctx, squad)
        return Overran(plan, charge, reaction, contested, volley)

    def forecast(self, view: TableView, plan: OverrunPlan) -> Forecast:
        return Forecast(plan, dict(plan.odds.outcomes), estimate=may_meet_hidden_mines(view, plan.vehicle))


def _contest(rules: StargruntRules, vehicle: Afv, squad: Squad, *, suppressed: bool) -> Contest:
    shifts = rules.overrun
    defence = (
        quality_die(rules, squad, "defence")
        .shifted(shifts.suppressed, "suppressed", when=suppressed)
        .shifted(shifts.in_position, "in position", when=squad.in_position)
        .shifted(shifts.defences, "field defences", when=squad.defences)
        .shifted(shifts.unmoved, "hasn't moved", when=not squad.turn.moved and not suppressed)
    )
    return Contest((quality_die(rules, vehicle).open_to(defence), size_die(rules, vehicle)), defence)
