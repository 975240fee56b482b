"""An armored vehicle drives through a squad."""

from dataclasses import dataclass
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
from rules.map.bearings import facing_toward
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import HitDice, Volley, blow_on, strike
from rules.stargrunt.combat.contest import Contest, Contested, oppose, quality_die, size_die
from rules.stargrunt.ground.routes import Route, Router, approach
from rules.stargrunt.ground.sight import hex_width
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.panic import check_attacked
from rules.stargrunt.morale.trials import Trial, Tried, attempt, check_morale, suppress, trial
from rules.stargrunt.movement.advance import Advance, Inches, advance, move_die, needed
from rules.stargrunt.turn.acting import (
    Order,
    OrderCommand,
    activate,
    as_reported,
    assumed,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
    require_no_overruling,
)

MOVES = 1

OverrunOutcome: TypeAlias = Literal["short", Success]


@dataclass(frozen=True)
class OverrunPlan:
    """An overrun, worked out up to the dice."""

    vehicle: Afv
    squad: Squad
    distance: float | None
    route: Route | None = None  # through the squad, to the first free hex beyond

    @property
    def reaction(self) -> Trial:
        return trial(self.squad, "reaction", Modifier(self.vehicle.size_threat, f"size {self.vehicle.size}"))

    def contest(self, *, held: bool) -> Contest:
        """A squad that hasn't held its nerve has just been suppressed."""
        squad = self.squad
        suppressed = bool(squad.suppression) or not held
        defence = (
            quality_die(squad, "defence")
            .shifted(-1, "suppressed", when=suppressed)
            .shifted(+1, "in position", when=squad.in_position)
            .shifted(+1, "field defences", when=squad.defences)
            .shifted(+1, "hasn't moved", when=not squad.turn.moved and not suppressed)
        )
        return Contest((quality_die(self.vehicle).open_to(defence), size_die(self.vehicle)), defence)

    @property
    def blow(self) -> HitDice:
        return blow_on(self.squad, size_die(self.vehicle, "impact"), "none")


@dataclass(frozen=True)
class Overran(InSight):
    """An overrun, as far as it went."""

    plan: OverrunPlan
    advance: Advance
    reaction: Tried | None = None
    contested: Contested | None = None
    volley: Volley | None = None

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
        vehicle = own_unit(table, actor, self.vehicle, Afv)
        if not vehicle.armor:
            raise Refusal(f"{vehicle.name} has armor class 0, and only an armored vehicle can overrun. It can /fire.")
        require_able(table, vehicle, "overrun")
        squad = as_reported(enemy_unit(table, actor, self.target, Squad), moved=self.moved, defences=self.defences)
        if not (table.position(vehicle) and table.position(squad)):
            return OverrunPlan(vehicle, squad, self.distance)
        run_up = approach(table, vehicle, squad, MOVES, "unslowed")
        route = _driven_on(table, vehicle, run_up)
        require_no_overruling(table, actor, **self.options(_OverrunOptions))
        return OverrunPlan(vehicle, squad, needed(run_up) if self.distance is None else self.distance, route)

    def asides(self, table: Table, plan: OverrunPlan) -> list[Assumed | Reminder]:
        squad = plan.squad
        assumptions = {
            "clear ground": True,
            "within reach": self.distance is None,
            "no field defences": self.defences is None and not squad.defences,
            f"{squad.name} hasn't moved": self.moved is None and not (squad.turn.moved or squad.suppression),
        }
        return [*friendly_fire(plan.vehicle, squad), *assumed({} if plan.route else assumptions)]

    def apply(self, ctx: ActionContext, plan: OverrunPlan) -> Overran:
        vehicle, squad = plan.vehicle, ctx.put(plan.squad)
        charge = advance(ctx, activate(ctx, vehicle), plan.distance, MOVES, plan.route)
        if not charge.arrived:
            return Overran(plan, charge)
        reaction = attempt(ctx, squad, plan.reaction)
        if not reaction.passed:
            suppress(ctx, squad)
        contested = oppose(ctx, plan.contest(held=reaction.passed), vehicle, squad)
        volley = strike(ctx, vehicle, squad, contested, plan.blow) if contested.success == "major" else None
        if contested.success != "none":
            suppress(ctx, squad)
            check_morale(ctx, squad, "overrun")
        check_attacked(ctx, squad, vehicle)
        report(ctx, squad)
        return Overran(plan, charge, reaction, contested, volley)

    def forecast(self, view: TableView, plan: OverrunPlan) -> Forecast:
        holds = odds.of_passing(plan.reaction)
        contact = odds.mixed(
            (chance, odds.on_infantry(plan.contest(held=held), plan.blow, len(plan.squad.fit)))
            for held, chance in ((True, holds), (False, 1 - holds))
        )
        arrives = odds.of_arriving(move_die(plan.vehicle), plan.distance, MOVES)
        return Forecast(plan, odds.provided(arrives, contact, "falls short"))


def _driven_on(table: Table, vehicle: Afv, route: Route) -> Route:
    """The route, and then straight on to the first free hex."""
    router, heading = Router(table, vehicle, "unslowed"), facing_toward(*route.hexes[-2:])
    while route.end in router.taken:
        ahead = route.end.neighbour(heading)
        if ahead not in layout(table).terrain or router.step_cost(route.end, ahead) is None:
            raise Refusal(f"{vehicle.name} needs clear going beyond the squad too, and {route.end} has none ahead.")
        route = Route((*route.hexes, ahead), (*route.costs, route.cost + hex_width(table)), router.taken)
    return route
