"""Direct fire, at infantry or at a vehicle."""

from dataclasses import dataclass
from functools import singledispatch

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Event, InSight, Mentions, Reminder
from rules.engine.ground import fog
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.stargrunt.combat.casualties import Volley, strike
from rules.stargrunt.combat.contest import Contested, oppose
from rules.stargrunt.combat.penetration import Penetration, penetrate
from rules.stargrunt.combat.shot import Shot, shot
from rules.stargrunt.combat.spotting import FireAtMarker
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import HitDice, Pierce
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Cover, Facing, Figure, Unit
from rules.stargrunt.morale.panic import check_attacked
from rules.stargrunt.morale.trials import check_fired_on, suppress
from rules.stargrunt.movement.advance import Inches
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
    require_actions,
    require_will_to_fire,
)


@dataclass(frozen=True)
class UnitFired(InSight):
    """A unit has fired."""

    plan: Shot
    contested: Contested | None  # none if a decoy drew it off
    effect: Volley | Penetration | None = None
    decoy: tuple[int, int] | None = None  # its roll, and the guidance die's

    def named(self) -> Mentions:
        return self.plan.shooter, self.plan.target


class _FireOptions(Request):
    range: Inches | None = None
    weapon: str | None = None  # one of `armament`; with none, the first that fits
    cover: Cover | None = None
    facing: Facing | None = None
    figure: Figure | None = None  # to aim at, for a unit that can


class FireAtCommand(_FireOptions, OrderCommand, PreviewableCommand, tag="FireAt"):
    """/fire, as typed. On a map its target may be a marker's hex."""

    shooter: str
    target: str

    def resolve(self, ctx: ActionContext) -> "FireAt | FireAtMarker":
        shooter = names.acting(ctx, self.shooter, Unit, "shooter")
        if place := names.hex_named(ctx.table, ctx.actor.id, self.target):
            return FireAtMarker(unit=shooter.id, hex=place, weapon=self.weapon)
        target = names.target(ctx, self.target, Unit, shooter)
        return FireAt(shooter=shooter.id, target=target.id, **self.options(_FireOptions))


class FireAt(_FireOptions, Order[Shot], tag="sg.fire", command="fire", by="shooter"):
    """Fire at a squad or a vehicle."""

    in_battle = LegalOrder("weapon", "figure")

    shooter: PieceId
    target: PieceId

    def plan(self, table: Table, actor: Actor) -> Shot:
        shooter = own_unit(table, actor, self.shooter, Unit)
        require_able(table, shooter, "fire")
        target = as_reported(enemy_unit(table, actor, self.target, Unit), cover=self.cover)
        require_will_to_fire(table, shooter, target)
        ground = ground_under(table, shooter, target)
        line = ground.line(shooter, target, self.range, self.facing)
        plan = shot(rules_of(table), shooter, target, line, self.weapon, self.figure)
        require_actions(table, shooter, plan.effort)
        ground.admit(actor, range=self.range, cover=self.cover, facing=self.facing)
        return plan

    def asides(self, table: Table, plan: Shot) -> list[Assumed | Reminder]:
        target = plan.target
        shelter = "no" if target.shelter == "none" else target.shelter
        assumptions = {
            f"{shelter} cover": self.cover is None,
            "front armor": target.driven and not self.facing,
        }
        return [*friendly_fire(plan.shooter, target), *ground_under(table, plan.shooter, target).assumed(assumptions)]

    def apply(self, ctx: ActionContext, plan: Shot) -> Event:
        # A map measures the next shot for itself.
        ctx.again = self if plan.line.hexes is None else self.but(range=None, cover=None, facing=None)
        names.remember(ctx, plan.shooter)
        return open_fire(plan, ctx)

    def forecast(self, view: TableView, plan: Shot) -> Forecast:
        return Forecast(plan, dict(plan.odds.outcomes), estimate=plan.is_estimate(view))


@singledispatch
def open_fire(plan: Shot, ctx: ActionContext) -> Event:
    """Take the shot, with all that follows."""
    shooter, _ = activate(ctx, plan.shooter, plan.effort), ctx.put(plan.target)
    ctx.put(shooter.but(missiles_used=shooter.missiles_used + plan.battery.is_guided))
    fired = _resolve(ctx, plan)
    after_fire(ctx, plan, hit=fired.effect is not None)
    if plan.target.travelling or (fired.contested and fired.contested.success != "none"):
        report(ctx, plan.target)
    return fired


def after_fire(ctx: ActionContext, plan: Shot, *, hit: bool) -> None:
    """Draw the shot unless that would give its firer away, and let the target know that it has been fired on."""
    shooter, target = ctx.latest(plan.shooter), plan.target
    if plan.line.hexes is not None and not shooter.hidden and (end := hex_of(ctx.table, target)):
        fog.record_shot(ctx, shooter, end, (), hit=hit)
    check_attacked(ctx, target, shooter)
    ctx.put(ctx.latest(target).but(fired_on_by=tuple(dict.fromkeys([*target.fired_on_by, shooter.id]))))


def _resolve(ctx: ActionContext, plan: Shot) -> UnitFired:
    shooter, target, decoy = plan.shooter, plan.target, None
    if plan.decoy:
        ctx.put(target.this_turn(decoyed=True))
        decoy = ctx.die("decoy", plan.decoy.sides, piece=target), ctx.die("lock", plan.lock.sides, piece=shooter)
        if decoy[0] > decoy[1]:
            return UnitFired(plan, None, decoy=decoy)
    contested = oppose(ctx, plan.contest, shooter, target)
    if contested.success == "none" and not target.travelling:
        return UnitFired(plan, contested, decoy=decoy)
    suppress(ctx, target)
    effect: Volley | Penetration | None = None
    match plan.hit, target:
        case HitDice() as blow, Squad() as squad:
            effect = strike(ctx, shooter, squad, contested, blow)
            check_fired_on(ctx, squad)
        case Pierce() as pierce, Afv() as vehicle if contested.success != "none":
            effect = penetrate(ctx, shooter, vehicle, pierce, contested.success)
    return UnitFired(plan, contested, effect, decoy)
