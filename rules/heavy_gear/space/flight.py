"""/move for a spacecraft on a map: one straight line a round, which goes on to its end whatever is met."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import Refusal
from rules.engine.action import Action, Forecast
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground.placing import layout, require_position
from rules.engine.legality import LegalOrder
from rules.engine.missions.leaving import LeaveMap
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece
from rules.engine.view import TableView
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.passage import Halt, Passage, Travelled
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.space.courses import Course, navigator, plot
from rules.heavy_gear.space.spacecraft import Spacecraft
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, readiness
from rules.map.bearings import facing_toward
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position
from rules.map.velocity import Velocity


@dataclass(frozen=True)
class FlightPlan:
    """A course within the spacecraft's thrust, or with none a turn where it is."""

    craft: Spacecraft
    course: Course | None
    facing: Facing | None
    thrust: int = 0


class Flew(Travelled[Spacecraft]):
    """A spacecraft's move, or as much of it as came before somebody had to be asked."""


@dataclass(frozen=True)
class _Mishap(Event):
    """What ended a move. Only those who saw the move's last hex are told."""

    piece: Spacecraft
    witnesses: frozenset[Side] = field(compare=False)

    def told_to(self, audience: Audience) -> Self | None:
        return self if audience.view.shares(self.witnesses) else None


@dataclass(frozen=True)
class Crashed(_Mishap):
    """A rock has stopped a spacecraft."""

    rock: Hex
    speed: int
    damage: int
    aftermath: Aftermath


@dataclass(frozen=True)
class Lost(_Mishap):
    """A spacecraft has left the map."""


def rock_damage(rules: HeavyGearRules, speed: int) -> int:
    return rules.space.rock_margin * rules.ram_figure(rules.space.rock_size, speed)


def launched(craft: Spacecraft, course: Course, thrust: int) -> Spacecraft:
    """The spacecraft as it sets out. It defends all the way by the whole move."""
    craft, hexes = craft.burning(thrust), len(course.hexes) - 1
    craft = craft.this_turn(moved=True, tagged_by=() if hexes else craft.turn.tagged_by)
    return craft.but(velocity=course.velocity, hexes=hexes, obscurement=0, driving=craft.driving.but(entered=hexes))


class Fly(CombatAction[FlightPlan], tag="hg.fly", command="move", by="piece"):
    """Fly a spacecraft toward a hex, or only turn it. With neither a hex nor a facing, it drifts."""

    in_battle = LegalOrder("to", "facing", "declared")

    piece: PieceId
    to: Hex | None = None
    facing: Facing | None = None  # with none, the way that it goes, or as before if it drifts
    declared: Move | None = None  # its actions for the round, or evasion

    def plan(self, table: Table, actor: Actor) -> FlightPlan:
        craft = readiness.own_unit(table, actor, self.piece)
        if not isinstance(craft, Spacecraft):
            raise Refusal(f"{craft.name} is no spacecraft. Give its move again.")
        start, hex_map = require_position(table, craft), layout(table).terrain
        if self.declared:
            self.declared.plan(table, actor)
        if self.facing and not self.to:
            return FlightPlan(craft, None, self.facing)
        if craft.turn.moved:
            raise Refusal(f"{craft.name} has made its one move of the round. It can still turn, with facing alone.")
        pilot = navigator(table, craft)
        if self.to is None:
            return FlightPlan(craft, pilot.drift, start.facing)
        hex_map.require(self.to)
        if (thrust := pilot.thrust_for(self.to)) > craft.thrust_left:
            raise Refusal(self._too_far(table, craft, self.to))
        heading = start.facing if self.to == start.hex else facing_toward(start.hex, self.to)
        return FlightPlan(craft, plot(hex_map, start.hex, self.to), self.facing or heading, thrust)

    def way(self, plan: FlightPlan) -> Sequence[Hex]:
        return plan.course.hexes if plan.course else ()

    def apply(self, ctx: ActionContext, plan: FlightPlan) -> Flew:
        if self.declared:
            self.declared.apply(ctx, [plan.craft])
        if plan.course:
            return set_out(ctx, plan, may_ask=True)
        journey = Passage(ctx, plan.craft, lambda onward: None, press_on=True)
        journey.turn(plan.facing)
        return journey.result(Flew, facing=plan.facing)

    def forecast(self, view: TableView, plan: FlightPlan) -> Forecast:
        return Forecast(plan, {})

    @staticmethod
    def _too_far(table: Table, craft: Spacecraft, aim: Hex) -> str:
        pilot, held = navigator(table, craft), craft.driving.held_to
        why = f", as it attacked {'while' if held == 'stationary' else 'at'} {held}"
        cause = f"{aim} takes {pilot.thrust_for(aim)} thrust and {craft.name} has {craft.thrust_left}"
        cause += why if craft.thrust_left < craft.current_thrust else ""
        if not (ends := [place for place, course in pilot.choices.items() if course.arrives]):
            return f"{cause}. It {'has no clear course' if pilot.drift.speed else 'stays where it is'}."
        drift = f"drifts to {pilot.drift.aim}, and " if pilot.drift.speed and pilot.drift.arrives else ""
        nearest = min(ends, key=lambda place: (aim.distance(place), abs(aim.half_row - place.half_row)))
        return f"{cause}. It {drift}can reach {nearest}."


class FlyOn(Action[Spacecraft], tag="hg.fly-on", command="move"):
    """The rest of a move that waited for an answer. It needs no turn, as a drift comes after that is over."""

    in_battle = LegalOrder()

    piece: PieceId

    def plan(self, table: Table, actor: Actor) -> Spacecraft:
        craft = own_piece(table, actor, self.piece, Spacecraft)
        if craft.out_of_action or not (craft.origin and table.position(craft)):
            raise Refusal(f"{craft.name} is {craft.out_of_action or 'no longer under way'}.")
        return craft

    def apply(self, ctx: ActionContext, plan: Spacecraft) -> Flew:
        return carry_on(ctx, plan, may_ask=True)


def set_out(ctx: ActionContext, plan: FlightPlan, *, may_ask: bool) -> Flew:
    assert plan.course
    craft = launched(ctx.latest(plan.craft), plan.course, plan.thrust)
    return _Flight(ctx, ctx.put(craft.but(origin=plan.course.hexes[0])), may_ask=may_ask).fly(plan.facing)


def carry_on(ctx: ActionContext, craft: Spacecraft, *, may_ask: bool) -> Flew:
    return _Flight(ctx, craft, may_ask=may_ask).fly(require_position(ctx.table, craft).facing)


class _Flight(Passage[Spacecraft]):
    """A move that is under way, from wherever on its course the spacecraft is."""

    def __init__(self, ctx: ActionContext, craft: Spacecraft, *, may_ask: bool) -> None:
        super().__init__(ctx, craft, lambda onward: FlyOn(piece=craft.id), press_on=True)
        assert craft.origin
        course, here = plot(layout(ctx.table).terrain, craft.origin, craft.velocity.after(craft.origin)), self.hexes[0]
        self._course = course if here in course.hexes else Course((here,), here)  # a correction has moved it
        self._may_ask = may_ask

    def fly(self, facing: Facing | None) -> Flew:
        course = self._course
        onward = course.hexes[course.hexes.index(self.hexes[0]) + 1 :]
        halt = self.follow([Position(hex=place, facing=facing) for place in onward])
        if not onward:
            self.turn(facing)
        self.record()
        if halt not in ("watched", "asked"):
            self.ctx.put(self.piece.but(origin=None))
        if halt is None and not course.arrives:
            self._fall_short()
        if self._may_ask and not (course.leaves and halt is None):
            self.offer_snap_fire(halt)
        return self.result(Flew, halt, facing=facing)

    def after_step(self, new_enemies: Sequence[Piece]) -> Halt | None:
        if self._may_ask:
            return super().after_step(new_enemies)
        for zone in zones.due(self.ctx.table, self.piece, entering=True):
            if not self.piece.out_of_action:
                self.ctx.tell(zones.attack(self.ctx, zone, self.piece, may_wait=False))
        return "hit" if self.piece.out_of_action else None

    def _fall_short(self) -> None:
        """It hits its rock, goes out by a battle's exit, or is lost."""
        ctx, course, witnesses = self.ctx, self._course, self.witnesses[-1]
        if course.rock:
            craft = crew.reveal(ctx, ctx.put(self.piece.but(velocity=Velocity())))
            damage = rock_damage(rules_of(ctx.table), course.speed)
            aftermath = hits.harm(ctx, craft, damage, "torso")
            ctx.tell(Crashed(self.piece, witnesses, course.rock, course.speed, damage, aftermath))
        elif way_out := navigator(ctx.table, self.piece).exit_by(course):
            ctx.tell(LeaveMap(unit=self.piece.id).apply(ctx, way_out))
        else:
            self.leave()
            craft = ctx.put(self.piece.but(lost=True, velocity=Velocity()))
            if may_be_told(ctx, craft):
                ctx.tell(Lost(craft, witnesses))


def may_be_told(ctx: ActionContext, craft: Spacecraft) -> bool:
    """With no fog to cut a card down, a hidden spacecraft's drift is left off one that is public."""
    return ctx.table.fogged or ctx.secret or not ctx.latest(craft).hidden
