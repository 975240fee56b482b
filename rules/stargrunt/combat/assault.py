"""A squad close-assaults a vehicle."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, TypeAlias

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.ladder import Success
from rules.dice.silhouette import Modifier
from rules.engine import names
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Reminder
from rules.engine.ground.placing import layout
from rules.engine.legality import LegalOrder
from rules.engine.request import Request
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.stargrunt.combat.contest import Contest, Contested, oppose, quality_die, size_die
from rules.stargrunt.combat.odds import AttackOdds, of_attack, of_passing
from rules.stargrunt.combat.penetration import Penetration, penetrate
from rules.stargrunt.ground.sight import facing_struck
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import Die, Impact, Pierce
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import ACTIONS, TABLES, Facing, Unit
from rules.stargrunt.morale.trials import Trial, Tried, attempt, nerve_to_assault, suppress
from rules.stargrunt.morale.witnesses import celebrate, fit_witnesses, friends_named, witnesses_of
from rules.stargrunt.movement.advance import Advance, Approach, Inches, advance, to_contact
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    as_reported,
    assumed,
    commit,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
    require_no_overruling,
    require_whole_activation,
)

Terrain: TypeAlias = Literal["open", "urban", "wooded", "rough"]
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

    @property
    def outcome(self) -> AssaultOutcome:
        return self.contested.success if self.contested else "short" if self.advance else "balked"


class _AssaultOptions(Request):
    moved: bool | None = None
    terrain: Terrain | None = None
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
        squad = own_unit(table, actor, self.squad, Squad)
        if squad.anti_tank == "none":
            raise Refusal(f"{squad.name} has no close-assault weapon. Give it one with /edit field:anti tank.")
        require_whole_activation(squad, "An assault")
        require_able(table, squad, "assault", Effort(ACTIONS))
        vehicle = as_reported(enemy_unit(table, actor, self.vehicle, Afv), moved=self.moved)
        witnesses = fit_witnesses(table, actor, squad, self.witnesses)
        approach, terrain, facing = to_contact(table, squad, vehicle, self.distance), self.terrain, self.facing
        if approach.route and (at := table.position(vehicle)):
            require_no_overruling(table, actor, **self.options(_AssaultOptions))
            facing, witnesses = facing or facing_struck(at, approach.route.end), witnesses_of(table, squad, at.hex)
            terrain = terrain or TABLES["assault_ground"].get(layout(table).terrain.terrain_at(at.hex))
        weapon = Impact(Die("impact", squad.anti_tank, squad.impact_of(squad.anti_tank)))
        reaction = nerve_to_assault(squad, Modifier(vehicle.size_threat, f"size {vehicle.size}"))
        contest, pierce = _contest(squad, vehicle, terrain or "open"), vehicle.hit_by(weapon, "none", facing or "side")
        return AssaultPlan(squad, vehicle, approach, reaction, contest, pierce, witnesses)

    def asides(self, table: Table, plan: AssaultPlan) -> list[Assumed | Reminder]:
        assumptions = {
            "open ground": self.terrain is None,
            "within reach": self.distance is None,
            "side armor": self.facing is None,
            f"{plan.vehicle.name} hasn't moved": self.moved is None and not plan.vehicle.turn.moved,
        }
        return [*friendly_fire(plan.squad, plan.vehicle), *assumed({} if plan.approach.route else assumptions)]

    def apply(self, ctx: ActionContext, plan: AssaultPlan) -> Assaulted:
        ctx.put(plan.vehicle)
        commit(ctx, plan.squad)
        assaulted = _go_in(ctx, plan)
        report(ctx, plan.squad)
        if assaulted.penetration:
            report(ctx, plan.vehicle)
        return assaulted

    def forecast(self, view: TableView, plan: AssaultPlan) -> Forecast:
        return Forecast(plan, dict(plan.odds.outcomes))


def _contest(squad: Squad, vehicle: Afv, terrain: Terrain) -> Contest:
    crew = (
        quality_die(vehicle, "defence")
        .shifted(+1, "has moved", when=vehicle.turn.moved)
        .shifted(-2, f"{terrain} ground", when=terrain != "open")
        .shifted(-1, "suppressed", when=bool(vehicle.suppression))
    )
    return Contest((quality_die(squad).open_to(crew), size_die(vehicle)), crew)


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
