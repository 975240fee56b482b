"""Boarding a vehicle and leaving it, each for a move action of the squad."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground.placing import require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import seen_piece
from rules.engine.pieces import names
from rules.map.hexes import Hex
from rules.map.names import parse_hex
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.routes import Route, Router
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.ground.standing import passengers
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.attack import cross
from rules.stargrunt.mines.fields import known_danger, known_on
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import MineKind
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.morale.panic import check_sightings
from rules.stargrunt.morale.trials import Tried
from rules.stargrunt.movement.nerve import Qualm, face, qualms
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    activate,
    in_play,
    own_unit,
    report,
    require_able,
    require_actions,
)


@dataclass(frozen=True)
class Ride:
    """A squad and its vehicle, with the way between them on the map."""

    squad: Squad
    vehicle: Afv
    route: Route | None
    qualms: tuple[Qualm, ...] = ()
    mines: tuple[MineKind, ...] = ()  # that its side knows it to get out into

    @property
    def effort(self) -> Effort:
        return Effort(risks=tuple(qualm.risk for qualm in self.qualms))


@dataclass(frozen=True)
class Embarked(InSight):
    """A squad has boarded, unless its nerve failed."""

    ride: Ride
    tests: tuple[Tried, ...]
    mined: bool = False  # on the way, which stopped it

    def named(self) -> Mentions:
        return self.ride.squad, self.ride.vehicle

    @property
    def aboard(self) -> bool:
        return all(test.passed for test in self.tests) and not self.mined


@dataclass(frozen=True)
class Disembarked(InSight):
    """A squad has left its vehicle."""

    ride: Ride

    def named(self) -> Mentions:
        return self.ride.squad, self.ride.vehicle


def exits(table: Table, squad: Unit) -> dict[Hex, Route]:
    """Where a passenger can get out to, nearest first."""
    return Router(table, squad, "distance").reach(rules_of(table).movement.boarding)


class EmbarkCommand(OrderCommand, tag="sg.embark-typed"):
    """/squad embark, as typed."""

    squad: str
    vehicle: str

    def resolve(self, ctx: ActionContext) -> "Embark":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        return Embark(unit=squad.id, vehicle=names.named(ctx, self.vehicle, Afv, "vehicle").id)


class Embark(Order[Ride], tag="sg.embark", command="squad embark", by="unit"):
    """Board a friendly vehicle."""

    in_battle = LegalOrder()

    unit: PieceId
    vehicle: PieceId

    def plan(self, table: Table, actor: Actor) -> Ride:
        squad, vehicle = own_unit(table, actor, self.unit, Squad), in_play(seen_piece(table, actor, self.vehicle, Afv))
        if vehicle.side != squad.side:
            raise Refusal(f"{vehicle.name} isn't on {squad.name}'s side. Name a friendly vehicle.")
        require_able(table, squad, "move")
        room = vehicle.seats - sum(rider.seats_taken for rider in passengers(table, vehicle))
        if (needed := squad.seats_taken) > room:
            raise Refusal(f"{vehicle.name} has room for {room}, and {squad.name} needs {needed}. Name another.")
        tests = qualms(rules_of(table), squad, advancing=False)
        ride = Ride(squad, vehicle, self._route(table, squad, vehicle), tests)
        require_actions(table, squad, ride.effort)
        return ride

    def apply(self, ctx: ActionContext, plan: Ride) -> Embarked:
        squad = activate(ctx, plan.squad, plan.effort)
        embarked = Embarked(plan, tuple(face(ctx, squad, plan.qualms)))
        if embarked.aboard:
            show(ctx, plan.vehicle)
            if plan.route:
                hexes, _ = cross(ctx, ctx.put(squad.having_moved()), plan.route.hexes)
                embarked = replace(embarked, mined=hexes[-1] != plan.route.end or not ctx.latest(squad).fit)
        if embarked.aboard:
            ctx.put(ctx.latest(squad).having_moved().but(aboard=plan.vehicle.id, travelling=False))
        report(ctx, squad)
        return embarked

    def _route(self, table: Table, squad: Squad, vehicle: Afv) -> Route | None:
        if not (table.position(squad) or table.position(vehicle)):
            return None
        reach = rules_of(table).movement.boarding
        route = Router(table, squad, "distance").find([require_position(table, vehicle).hex])
        if route is None or not route.arrives(reach):
            raise Refusal(f"{squad.name} isn't within a walk of {reach}″ of {vehicle.name}. Move one nearer.")
        return route


class DisembarkCommand(OrderCommand, tag="sg.disembark-typed"):
    """/squad disembark, as typed."""

    squad: str
    to: str | None = None
    cover: Cover | None = None

    def resolve(self, ctx: ActionContext) -> "Disembark":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        return Disembark(unit=squad.id, to=parse_hex(self.to) if self.to else None, cover=self.cover)


class Disembark(Order[Ride], tag="sg.disembark", command="squad disembark", by="unit"):
    """Leave a vehicle. With no hex named, the squad takes the best cover that it can reach."""

    in_battle = LegalOrder("to")

    unit: PieceId
    to: Hex | None = None
    cover: Cover | None = None

    def plan(self, table: Table, actor: Actor) -> Ride:
        squad = own_unit(table, actor, self.unit, Squad)
        if (vehicle := table.get(squad.aboard, Afv)) is None:
            raise Refusal(f"{squad.name} isn't aboard a vehicle. It boards one with /squad embark.")
        require_actions(table, squad)
        if vehicle.suppression and not vehicle.out_of_action:
            raise Refusal(f"Nobody leaves {vehicle.name} while it is suppressed. Try /squad unsuppress on it.")
        if self.to is None and hex_of(table, squad) is None:
            return Ride(squad, vehicle, None)
        if self.cover:
            raise Refusal(f"The map says what cover {squad.name} finds. Leave cover out.")
        rules, ways, cover = rules_of(table), exits(table, squad), land_of(table).cover
        mined = known_danger(table, squad, require_position(table, squad).hex)
        end = self.to or max(ways, key=lambda place: (place not in mined, rules.cover[cover(place)]), default=None)
        if end not in ways:
            raise Refusal(
                f"{squad.name} needs a free hex within a walk of {rules.movement.boarding}″ of {vehicle.name}."
            )
        return Ride(squad, vehicle, ways[end], mines=known_on(table, squad, ways[end].hexes))

    def way(self, plan: Ride) -> Sequence[Hex]:
        return plan.route.hexes if plan.route else ()

    def apply(self, ctx: ActionContext, plan: Ride) -> Disembarked:
        squad = ctx.put(activate(ctx, plan.squad).having_moved().but(aboard=None, cover=self.cover or "none"))
        if plan.route:
            cross(ctx, squad, plan.route.hexes, dismounting=True)
            check_sightings(ctx)
        report(ctx, squad)
        return Disembarked(plan)
