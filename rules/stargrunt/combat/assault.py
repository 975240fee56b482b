"""A squad close-assaults a vehicle."""

from dataclasses import dataclass, replace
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
from rules.stargrunt.combat.contest import Contest, Contested, oppose, quality_die, size_die, size_threat
from rules.stargrunt.combat.odds import AttackOdds, of_attack, of_passing
from rules.stargrunt.combat.penetration import Penetration, penetrate
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.house_rules.values import AssaultGround
from rules.stargrunt.mines.fields import may_meet_hidden_mines
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import Die, Impact, Pierce
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import ACTIONS, Facing, Unit
from rules.stargrunt.morale.trials import Trial, Tried, attempt, nerve_to_assault, suppress
from rules.stargrunt.morale.witnesses import celebrate, fit_witnesses, friends_named, onlookers
from rules.stargrunt.movement.advance import Advance, Approach, Inches, advance, combat_moves
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    as_reported,
    commit,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
    require_whole_activation,
)

AssaultOutcome: TypeAlias = Literal["balked", "short", Success]


@dataclass(frozen=True)
class AssaultPlan:
    """An assault, worked out up to the dice."""

    squad: Squad
    vehicle: Afv
    approach: Approach
    reaction: Trial
    contest: Contest
    pierce: Pierce
    witnesses: tuple[Unit, ...]

    @property
    def reaches(self) -> Fraction:
        """The chance that the squad gets to the vehicle."""
        return of_passing(self.reaction) * self.approach.chance()

    @property
    def odds(self) -> AttackOdds:
        attack = of_attack(self.contest, self.pierce).provided(self.approach.chance(), "falls short")
        return attack.provided(of_passing(self.reaction), "balks")


@dataclass(frozen=True)
class Assaulted(InSight):
    """An assault, as far as it went."""

    plan: AssaultPlan
    reaction: Tried
    advance: Advance | None = None
    contested: Contested | None = None
    penetration: Penetration | None = None

    def named(self) -> Mentions:
        return self.plan.squad, self.plan.vehicle, *self.plan.witnesses

    @property
    def outcome(self) -> AssaultOutcome:
        return self.contested.success if self.contested else "short" if self.advance else "balked"


class _AssaultOptions(Request):
    moved: bool | None = None
    terrain: AssaultGround | None = None
    distance: Inches | None = None
    facing: Facing | None = None


class AssaultCommand(_AssaultOptions, OrderCommand, PreviewableCommand, tag="Assault"):
    """/assault, as typed."""

    squad: str
    vehicle: str
    witnesses: str = ""

    def resolve(self, ctx: ActionContext) -> "Assault":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        vehicle = names.target(ctx, self.vehicle, Afv, squad, "vehicle")
        witnesses = friends_named(ctx, self.witnesses)
        return Assault(squad=squad.id, vehicle=vehicle.id, witnesses=witnesses, **self.options(_AssaultOptions))


class Assault(_AssaultOptions, Order[AssaultPlan], tag="sg.assault", command="assault", by="squad"):
    """Close-assault a vehicle, for a squad's whole activation."""

    in_battle = LegalOrder()

    squad: PieceId
    vehicle: PieceId
    witnesses: tuple[PieceId, ...] = ()

    def plan(self, table: Table, actor: Actor) -> AssaultPlan:
        rules, squad = rules_of(table), own_unit(table, actor, self.squad, Squad)
        if squad.anti_tank == "none":
            raise Refusal(f"{squad.name} has no close-assault weapon. Give it one with /edit field:anti tank.")
        require_whole_activation(squad, "An assault")
        require_able(table, squad, "assault", Effort(ACTIONS))
        vehicle = as_reported(enemy_unit(table, actor, self.vehicle, Afv), moved=self.moved)
        named, ground = fit_witnesses(table, actor, squad, self.witnesses), ground_under(table, squad, vehicle)
        approach = ground.to_contact(squad, vehicle, combat_moves(rules, squad, ACTIONS, self.distance))
        ground.admit(actor, **self.options(_AssaultOptions))
        facing, terrain = ground.site(vehicle, approach)
        witnesses = ground.witnesses(vehicle, onlookers(table, squad), named)
        die = Die("impact", squad.anti_tank, squad.impact_of(rules, squad.anti_tank))
        pierce = vehicle.hit_by(rules, Impact(die, rules.assault.weapon_class), "none", self.facing or facing)
        pierce = replace(pierce, major_multiple=rules.assault.major_multiple)
        reaction = nerve_to_assault(rules, squad, size_threat(rules, vehicle))
        contest = _contest(rules, squad, vehicle, self.terrain or terrain)
        return AssaultPlan(squad, vehicle, approach, reaction, contest, pierce, witnesses)

    def asides(self, table: Table, plan: AssaultPlan) -> list[Assumed | Reminder]:
        assumptions = {
            "open ground": self.terrain is None,
            "within reach": self.distance is None,
            "side armor": self.facing is None,
            f"{plan.vehicle.name} hasn't moved": self.moved is None and not plan.vehicle.turn.moved,
        }
        ground = ground_under(table, plan.squad, plan.vehicle)
        return [*friendly_fire(plan.squad, plan.vehicle), *ground.assumed(assumptions)]

    def apply(self, ctx: ActionContext, plan: AssaultPlan) -> Assaulted:
        ctx.put(plan.vehicle)
        commit(ctx, plan.squad)
        assaulted = _go_in(ctx, plan)
        report(ctx, plan.squad)
        if assaulted.penetration:
            report(ctx, plan.vehicle)
        return assaulted

    def forecast(self, view: TableView, plan: AssaultPlan) -> Forecast:
        return Forecast(plan, dict(plan.odds.outcomes), estimate=may_meet_hidden_mines(view, plan.squad))


def _contest(rules: StargruntRules, squad: Squad, vehicle: Afv, terrain: AssaultGround) -> Contest:
    crew = (
        quality_die(rules, vehicle, "defence")
        .shifted(rules.assault.moved, "has moved", when=vehicle.turn.moved)
        .shifted(rules.assault.ground, f"{terrain} ground", when=terrain != "open")
        .shifted(rules.assault.suppressed, "suppressed", when=bool(vehicle.suppression))
    )
    return Contest((quality_die(rules, squad).open_to(crew), size_die(rules, vehicle)), crew)


def _go_in(ctx: ActionContext, plan: AssaultPlan) -> Assaulted:
    squad, vehicle = plan.squad, plan.vehicle
    reaction = attempt(ctx, squad, plan.reaction)
    if not reaction.passed:
        suppress(ctx, squad)
        return Assaulted(plan, reaction)
    charge = advance(ctx, squad, plan.approach)
    if not charge.arrived:
        return Assaulted(plan, reaction, charge)
    contested = oppose(ctx, plan.contest, squad, vehicle)
    if contested.success == "none":
        suppress(ctx, squad)
        return Assaulted(plan, reaction, charge, contested)
    penetration = penetrate(ctx, squad, vehicle, plan.pierce, contested.success)
    if penetration.hull == "destroyed":
        celebrate(ctx, squad, plan.witnesses)
    return Assaulted(plan, reaction, charge, contested, penetration)
