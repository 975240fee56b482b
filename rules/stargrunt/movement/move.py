"""/squad move: one action of movement, along a route on the map or as the player has measured it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod
from typing import Annotated

from pydantic import AfterValidator

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.chances import die, through
from rules.dice.silhouette import Modifier
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, assumed
from rules.engine.ground.placing import require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.hexes import Facing, Hex
from rules.map.names import parse_facing, parse_waypoints
from rules.map.terrain import ON_THE_GROUND, Terrain
from rules.stargrunt.combat import odds
from rules.stargrunt.ground.routes import Route, Router
from rules.stargrunt.ground.terrain import going
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.mines.attack import cross
from rules.stargrunt.mines.fields import known_on, may_meet_hidden_mines
from rules.stargrunt.models.state import MineKind
from rules.stargrunt.models.unit import ACTIONS, Cover, Unit
from rules.stargrunt.morale.panic import check_sightings
from rules.stargrunt.morale.trials import Tried
from rules.stargrunt.movement.advance import Advance, Approach, Inches, combat_moves
from rules.stargrunt.movement.nerve import PURSUING, Nerve, Qualm, face, qualm, qualms
from rules.stargrunt.turn import reaction
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    activate,
    as_reported,
    own_unit,
    report,
    require_able,
)
from rules.stargrunt.turn.reaction import Dashing

GOINGS = (*(str(terrain) for terrain in ON_THE_GROUND if terrain is not Terrain.IMPASSABLE), "road", "slope")


def _known_going(name: str) -> str:
    if name not in GOINGS:
        raise ValueError(f"one of {', '.join(GOINGS)}")
    return name


@dataclass(frozen=True)
class MovePlan:
    """A move, worked out up to the dice."""

    unit: Unit
    approach: Approach  # its combat move, or no move at all for an ordinary one
    qualms: tuple[Qualm, ...]
    route: Route | None = None
    facing: Facing | None = None
    cost: int = 1  # of each inch, off the map
    cover: Cover | None = None  # where it ends, as the player has it
    defences: bool | None = None
    mines: tuple[MineKind, ...] = ()  # of the fields that its side knows it to end in

    @property
    def combat(self) -> bool:
        return bool(self.approach.moves)

    @property
    def reaches(self) -> Fraction:
        """The chance that it gets to the end of its route, unless reaction fire stops it."""
        rolled = replace(self.approach, distance=self.route.needed if self.route and self.combat else None)
        return rolled.chance() * prod(odds.of_passing(it.trial) for it in self.qualms)

    @property
    def effort(self) -> Effort:
        risks = tuple(it.risk for it in self.qualms)
        return Effort(0 if PURSUING in risks else 1, risks=risks)


@dataclass(frozen=True)
class UnitMoved(InSight):
    """A unit has moved, unless its nerve failed."""

    plan: MovePlan
    tests: tuple[Tried, ...]
    advance: Advance | None = None
    route: Route | None = None  # as far as it went
    facing: Facing | None = None
    mined: bool = False

    def named(self) -> Mentions:
        return [self.plan.unit]


def _qualms(rules: StargruntRules, unit: Unit, *, combat: bool, advancing: bool) -> tuple[Qualm, ...]:
    if combat and unit.turn.pursuit:
        return (qualm(rules, unit, PURSUING, Modifier(unit.turn.pursuit, "following through")),)
    return qualms(rules, unit, advancing=advancing)


class _Moving(Order[MovePlan], by="unit"):
    unit: PieceId

    def _checked(self, table: Table, plan: MovePlan) -> MovePlan:
        require_able(table, plan.unit, "move", plan.effort)
        if plan.combat and plan.unit.travelling:
            raise Refusal(f"{plan.unit.name} is travelling, so it makes no combat moves. Give combat:False.")
        return plan

    def apply(self, ctx: ActionContext, plan: MovePlan) -> UnitMoved | Dashing:
        if reaction.interrupts(ctx, plan.unit, self):
            return Dashing(plan.unit)
        unit = ctx.put(activate(ctx, plan.unit, plan.effort).this_turn(pursuit=0))
        tests = tuple(face(ctx, unit, plan.qualms))
        if not all(test.passed for test in tests):
            report(ctx, unit)
            return UnitMoved(plan, tests)
        unit = unit.this_turn(dashing=plan.unit.actions_left == ACTIONS)
        unit = ctx.put(as_reported(unit.having_moved(), cover=plan.cover, defences=plan.defences))
        faces = ctx.roll("move", plan.approach.sides, piece=unit) if plan.combat else ()
        moved = UnitMoved(plan, tests, Advance(plan.approach, faces))
        if route := plan.route:
            route = route.within(plan.approach.inches(faces)) if faces else route
            hexes, mined = cross(ctx, unit, route.hexes, plan.facing)
            route = route.stopped_after(len(hexes) - 1)
            check_sightings(ctx)
            moved = replace(moved, route=route, mined=mined, facing=require_position(ctx.table, unit).facing)
        report(ctx, unit)
        return moved

    def forecast(self, view: TableView, plan: MovePlan) -> Forecast:
        def ending(face: int) -> str:
            inches = plan.approach.inches([face])
            if plan.route is None:
                return f"moves {inches / plan.cost:.3g}″" if plan.combat else "moves"
            return f"reaches {(plan.route.within(inches) if plan.combat else plan.route).end}"

        chances = through(ending, die(plan.approach.sides))
        for _, test in plan.qualms:
            chances = odds.provided(odds.of_passing(test), chances, "stays put")
        return Forecast(plan, chances, estimate=may_meet_hidden_mines(view, plan.unit))


class _Measurements(Request):
    cover: Cover | None = None
    defences: bool | None = None
    distance: Inches | None = None
    terrain: Annotated[str, AfterValidator(_known_going)] | None = None
    advancing: bool = False


class MoveUnit(_Measurements, _Moving, tag="sg.move", command="squad move"):
    """Roll a combat move, or note an ordinary one, for a miniature that is moved by hand."""

    combat: bool = True

    def plan(self, table: Table, actor: Actor) -> MovePlan:
        rules, unit = rules_of(table), own_unit(table, actor, self.unit, Unit)
        if table.position(unit):
            raise Refusal(f"{unit.name} is on the map. Say which hex it goes to, as in to:K7.")
        if self.advancing and unit.confidence in ("Broken", "Routed"):
            raise Refusal(f"{unit.name} is {unit.confidence}, and only moves away from the enemy. /squad rally it.")
        cost = going(rules, unit).get(self.terrain) if self.terrain else 1
        if cost is None:
            raise Refusal(f"{unit.name} can't cross {self.terrain}. Take it round.")
        as_reported(unit, defences=self.defences)  # refuses what can't be
        tests = _qualms(rules, unit, combat=self.combat, advancing=self.advancing)
        approach, allowance = combat_moves(rules, unit, int(self.combat)), unit.allowance(rules)
        plan = MovePlan(unit, approach, tests, cost=cost, cover=self.cover, defences=self.defences)
        if not self.combat and self.distance and self.distance * cost > allowance:
            raise Refusal(
                f"{self.distance:g}″ of {self.terrain or 'open ground'} costs {self.distance * cost:g} and "
                f"{unit.name} has {allowance}. It can go {allowance / cost:.3g}″."
            )
        return self._checked(table, plan)

    def asides(self, table: Table, plan: MovePlan) -> list[Assumed]:
        return assumed({"ends in the open": self.cover is None and not self.defences})


class March(_Moving, tag="sg.march", command="squad move"):
    """Move on the map, by the cheapest route through some waypoints. With none, a vehicle turns where it is."""

    in_battle = LegalOrder("waypoints", "facing", "combat")

    waypoints: tuple[Hex, ...] = ()
    facing: Facing | None = None
    combat: bool = False

    def plan(self, table: Table, actor: Actor) -> MovePlan:
        rules, unit = rules_of(table), own_unit(table, actor, self.unit, Unit)
        require_able(table, unit, "move", Effort(0))
        router = Router(table, unit)
        route = router.route(self.waypoints or [router.start])
        if self.facing and not unit.driven:
            raise Refusal(f"{unit.name} is infantry, which has no facing. Leave that out.")
        if not route.hexes[1:] and not self.facing:
            raise Refusal(f"{unit.name} is in {route.end} already. Name another hex.")
        nerve = Nerve(table, router)
        tests = _qualms(rules, unit, combat=self.combat, advancing=nerve.advancing(route.end))
        approach, allowance = combat_moves(rules, unit, int(self.combat)), unit.allowance(rules)
        plan = MovePlan(unit, approach, tests, route, self.facing, mines=known_on(table, unit, route.hexes))
        if not (self.combat or route.arrives(allowance)):
            part = route.within(allowance)
            instead = f"It can reach {part.end}, or try" if part.hexes[1:] else "It can try"
            cost = f"{route.end} costs {route.cost:g}″ and {unit.name} has {allowance}″"
            raise Refusal(f"{cost}. {instead} combat:True.")
        if route.hexes[1:]:
            nerve.require(route.end)
        return self._checked(table, plan)

    def way(self, plan: MovePlan) -> Sequence[Hex]:
        return plan.route.hexes if plan.route else ()


class MoveUnitCommand(_Measurements, OrderCommand, PreviewableCommand, tag="MoveUnit"):
    """/squad move, as typed. It is a combat move unless it has a hex or a distance."""

    squad: str
    to: str | None = None
    facing: str | None = None
    combat: bool | None = None

    def resolve(self, ctx: ActionContext) -> MoveUnit | March:
        unit, measurements = names.acting(ctx, self.squad, Unit, "squad"), self.options(_Measurements)
        if not (self.to or self.facing):
            combat = self.distance is None and not unit.travelling if self.combat is None else self.combat
            return MoveUnit(unit=unit.id, combat=combat, **measurements)
        require_position(ctx.table, unit)
        if typed := [option for option, value in measurements.items() if value]:
            raise Refusal(f"The map says where {unit.name} goes and what it finds there. Leave {typed[0]} out.")
        waypoints = parse_waypoints(self.to) if self.to else ()
        facing = parse_facing(self.facing) if self.facing else None
        return March(unit=unit.id, waypoints=waypoints, facing=facing, combat=bool(self.combat))
