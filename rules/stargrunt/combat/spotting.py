"""Finding out what a marker is: by spotting, or by firing at it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.ladder import LADDER
from rules.engine.action import Action, Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.ground import fog
from rules.engine.ground.placing import require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.contest import Contest, Contested, oppose, quality_die
from rules.stargrunt.combat.shot import Line, shot
from rules.stargrunt.ground import markers
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.sight import inches_between, require_sight
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import Marker
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.morale.trials import suppress
from rules.stargrunt.movement.advance import Inches
from rules.stargrunt.turn.acting import (
    ONE_ACTION,
    Effort,
    Order,
    OrderCommand,
    activate,
    own_unit,
    require_able,
    require_actions,
    require_will_to_fire,
)

_UNKNOWN = Squad(name="the marker")  # a marker is fired at as infantry
Finding: TypeAlias = Literal["nothing", "a dummy", "a unit", "shown", "for its owner"]


@dataclass(frozen=True)
class ProbePlan:
    """A look or a shot at a marker, worked out up to the dice."""

    unit: Unit
    contest: Contest
    marker: Marker | None  # off the map, the players have it
    effort: Effort = ONE_ACTION


@dataclass(frozen=True)
class Probed(InSight):
    """The result of spotting a marker, or of firing at one."""

    plan: ProbePlan
    contested: Contested
    finding: Finding
    shown: Unit | None = None

    def named(self) -> Mentions:
        return self.plan.unit, self.shown

    @property
    def by_fire(self) -> bool:
        return bool(self.plan.effort.once)


class _Measured(Request):
    distance: Inches | None = None
    cover: Cover | None = None
    in_position: bool = False


class SpotCommand(_Measured, OrderCommand, PreviewableCommand, tag="sg.spot-typed"):
    """/squad spot, as typed."""

    squad: str
    target: str

    def resolve(self, ctx: ActionContext) -> "SpotMarker":
        unit = names.acting(ctx, self.squad, Unit, "squad")
        place = ground_under(ctx.table, unit).hex_named(self.target)
        return SpotMarker(unit=unit.id, hex=place, **self.options(_Measured))


class SpotMarker(_Measured, Order[ProbePlan], tag="sg.spot", command="squad spot", by="unit"):
    """Spend an action on looking hard at a marker."""

    in_battle = LegalOrder("hex")

    unit: PieceId
    hex: Hex | None = None

    def plan(self, table: Table, actor: Actor) -> ProbePlan:
        unit = own_unit(table, actor, self.unit, Unit)
        require_able(table, unit, "spot")
        typed = None, Line(self.distance, self.cover or "none", self.in_position)
        marker, line = _in_view(table, unit, self.hex) if self.hex else typed
        if line.inches is None:
            raise Refusal("Say how far the marker is, with distance in inches. Only a map can tell me that.")
        rules = rules_of(table)
        against = (
            Die("concealment", "", LADDER[0])
            .shifted(int(line.inches // rules.spotting.band), f"for {line.inches:g}″")
            .shifted(rules.cover[line.cover], f"{line.cover} cover")
            .shifted(rules.spotting.in_position, "in position", when=line.dug_in)
        )
        sensors = Die(
            "sensors", "eyes" if unit.sensors == "none" else f"{unit.sensors} sensors", rules.systems[unit.sensors]
        )
        return ProbePlan(unit, Contest((quality_die(rules, unit), sensors), against), marker)

    def apply(self, ctx: ActionContext, plan: ProbePlan) -> Probed:
        contested = oppose(ctx, plan.contest, activate(ctx, plan.unit), None)
        if contested.success == "none" or plan.marker is None:
            return Probed(plan, contested, "nothing" if contested.success == "none" else "for its owner")
        hidden = _uncover(ctx, plan.marker)
        if hidden and contested.success == "major":
            return Probed(plan, contested, "shown", markers.show(ctx, hidden))
        return Probed(plan, contested, "a unit" if hidden else "a dummy")

    def forecast(self, view: TableView, plan: ProbePlan) -> Forecast:
        chances = odds.of_success(plan.contest)
        return Forecast(
            plan, {"nothing": chances["none"], "whether it is a unit": chances["minor"], "what it is": chances["major"]}
        )


class FireAtMarker(Order[ProbePlan], tag="sg.fire-marker", command="fire", by="unit"):
    """Fire at a marker as at infantry. It never causes casualties."""

    in_battle = LegalOrder("weapon")

    unit: PieceId
    hex: Hex
    weapon: str | None = None

    def plan(self, table: Table, actor: Actor) -> ProbePlan:
        unit = own_unit(table, actor, self.unit, Unit)
        require_able(table, unit, "fire")
        require_will_to_fire(table, unit, _UNKNOWN)
        marker, line = _in_view(table, unit, self.hex)
        fire = shot(rules_of(table), unit, _UNKNOWN, line, self.weapon)
        require_actions(table, unit, fire.effort)
        return ProbePlan(unit, fire.contest, marker, fire.effort._replace(quiet=False))

    def apply(self, ctx: ActionContext, plan: ProbePlan) -> Probed:
        contested = oppose(ctx, plan.contest, activate(ctx, plan.unit, plan.effort), None)
        fog.record_shot(ctx, plan.unit, self.hex, (), hit=contested.success == "major")
        if contested.success != "major" or plan.marker is None:
            return Probed(plan, contested, "nothing")
        if hidden := _uncover(ctx, plan.marker):
            suppress(ctx, hidden)
        return Probed(plan, contested, "a unit" if hidden else "a dummy")

    def forecast(self, view: TableView, plan: ProbePlan) -> Forecast:
        major = odds.of_success(plan.contest)["major"]
        return Forecast(plan, {"nothing": 1 - major, "major: a unit is proved, and suppressed": major})


def _in_view(table: Table, unit: Unit, place: Hex) -> tuple[Marker, Line]:
    """The enemy marker there, and the line to it."""
    start, marker = require_position(table, unit).hex, markers.enemy_marker(table, unit, place)
    require_sight(table, unit, start, place, f"the marker in {place}")
    return marker, Line(inches_between(table, start, place), land_of(table).cover(place), marker.in_position)


def _uncover(ctx: ActionContext, marker: Marker) -> Unit | None:
    """Let everybody know whether there is a unit under it. A dummy that is known for one is taken away."""
    ctx.note_discovery()
    markers.remove_dummies(ctx, marker.hex)
    hidden = markers.unit_under(ctx.table, marker)
    return ctx.put(hidden.but(proven=True)) if hidden else None


def probes(view: TableView, unit: Unit) -> Iterator[Action[Any]]:
    for marker in (marker for marker in markers.markers(view) if marker.side != unit.side):
        yield from (SpotMarker(unit=unit.id, hex=marker.hex), FireAtMarker(unit=unit.id, hex=marker.hex))
