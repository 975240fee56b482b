"""Direct fire, at infantry or at a vehicle."""

import operator
from dataclasses import dataclass, replace

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.chances import die, through
from rules.engine import names
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Reminder
from rules.engine.ground import fog
from rules.engine.legality import LegalOrder
from rules.engine.request import Request
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.casualties import HitDice, Volley, blow_on, strike
from rules.stargrunt.combat.contest import Contest, Contested, Die, oppose, quality_die
from rules.stargrunt.combat.penetration import Penetration, Pierce, penetrate
from rules.stargrunt.combat.spotting import FireAtMarker
from rules.stargrunt.combat.weapons import Battery, bring_to_bear, fired, range_die
from rules.stargrunt.ground.sight import facing_struck, hex_of, inches_between, require_sight
from rules.stargrunt.models.afv import Afv, Facing
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import TABLES, Cover, Unit
from rules.stargrunt.morale.panic import check_attacked
from rules.stargrunt.morale.trials import check_fired_on, suppress
from rules.stargrunt.movement.advance import Inches
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    activate,
    as_reported,
    assumed,
    enemy_unit,
    friendly_fire,
    is_refereed,
    own_unit,
    report,
    require_able,
    require_actions,
    require_no_overruling,
)

DECOY = 8  # its die


@dataclass(frozen=True)
class FirePlan:
    """Direct fire, worked out up to the dice."""

    shooter: Unit
    target: Squad | Afv
    battery: Battery
    inches: float | None  # a missile needs none
    contest: Contest
    facing: Facing
    hexes: int | None = None  # on a map

    @property
    def effort(self) -> Effort:
        return Effort(once=tuple(map(fired, self.battery.weapons)))

    @property
    def decoy(self) -> bool:
        """Whether the target can try to draw a missile off."""
        return (
            self.battery.is_guided
            and isinstance(self.target, Afv)
            and self.target.decoys
            and not self.target.turn.decoyed
        )

    def blow(self, squad: Squad) -> HitDice:
        return blow_on(squad, Die("impact", "", self.battery.impact), squad.shelter)

    def pierce(self, afv: Afv) -> Pierce:
        impact = Die("impact", "", self.battery.impact)
        return Pierce(impact, self.battery.weapon_class, afv.armor_on(self.facing), self.facing, self.battery.multiple)


@dataclass(frozen=True)
class UnitFired(InSight):
    """A unit has fired."""

    plan: FirePlan
    contested: Contested | None  # none if a decoy drew it off
    effect: Volley | Penetration | None = None
    decoy: tuple[int, int] | None = None  # its roll, and the guidance die's


class _FireOptions(Request):
    range: Inches | None = None
    weapon: str | None = None  # one of `armament`; with none, the first that fits
    cover: Cover | None = None
    facing: Facing | None = None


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


class FireAt(_FireOptions, Order[FirePlan], tag="sg.fire", command="fire", by="shooter"):
    """Fire at a squad or a vehicle."""

    in_battle = LegalOrder("weapon")

    shooter: PieceId
    target: PieceId

    def plan(self, table: Table, actor: Actor) -> FirePlan:
        shooter = own_unit(table, actor, self.shooter, Unit)
        require_able(table, shooter, "fire")
        target = as_reported(enemy_unit(table, actor, self.target, Unit), cover=self.cover)
        if shooter.confidence == "Broken" and is_refereed(table, shooter) and target.id not in shooter.fired_on_by:
            raise Refusal(f"{shooter.name} is Broken, and fires only at units that have fired on it. /squad rally it.")
        start, end = hex_of(table, shooter), table.position(target)
        if not (start and end):
            plan = line_up(shooter, target, self.range, self.weapon, self.facing or "front")
        else:
            if self.range is None:
                require_sight(table, shooter, start, end.hex, target.name)
            inches = inches_between(table, start, end.hex) if self.range is None else self.range
            plan = line_up(shooter, target, inches, self.weapon, self.facing or facing_struck(end, start))
            plan = replace(plan, hexes=start.distance(end.hex))
        require_actions(table, shooter, plan.effort)
        if plan.hexes is not None:
            require_no_overruling(table, actor, range=self.range, cover=self.cover, facing=self.facing)
        return plan

    def asides(self, table: Table, plan: FirePlan) -> list[Assumed | Reminder]:
        target = plan.target
        shelter = "no" if target.shelter == "none" else target.shelter
        assumptions = {
            f"{shelter} cover": self.cover is None,
            "front armor": isinstance(target, Afv) and not self.facing,
        }
        return [*friendly_fire(plan.shooter, target), *assumed(assumptions if plan.hexes is None else {})]

    def apply(self, ctx: ActionContext, plan: FirePlan) -> UnitFired:
        ctx.again = self if plan.hexes is None else self.but(range=None, cover=None, facing=None)
        names.remember(ctx, plan.shooter)
        shooter, target = activate(ctx, plan.shooter, plan.effort), ctx.put(plan.target)
        ctx.put(shooter.but(missiles_used=shooter.missiles_used + plan.battery.is_guided))
        shot = _resolve(ctx, plan)
        if end := hex_of(ctx.table, target) if plan.hexes is not None else None:
            fog.record_shot(ctx, shooter, end, (), hit=shot.effect is not None)
        check_attacked(ctx, target, shooter)
        target = ctx.put(ctx.latest(target).but(fired_on_by=tuple(dict.fromkeys([*target.fired_on_by, shooter.id]))))
        if target.travelling or (shot.contested and shot.contested.success != "none"):
            report(ctx, target)
        return shot

    def forecast(self, view: TableView, plan: FirePlan) -> Forecast:
        if isinstance(plan.target, Squad):
            return Forecast(plan, odds.on_infantry(plan.contest, plan.blow(plan.target), len(plan.target.fit)))
        chances = odds.on_vehicle(plan.contest, plan.pierce(plan.target))
        if plan.decoy:
            holds = through(operator.le, die(DECOY), die(plan.battery.dice[0].sides))[True]
            chances = odds.provided(holds, chances, "decoyed")
        return Forecast(plan, chances)


def line_up(shooter: Unit, target: Unit, inches: float | None, weapon: str | None, facing: Facing) -> FirePlan:
    """The fire at that range, if it could have any effect."""
    assert isinstance(shooter, Squad | Afv) and isinstance(target, Squad | Afv)
    battery = bring_to_bear(shooter, target, inches or 0, weapon)
    if battery.is_guided and isinstance(target, Afv):
        jamming = Die("ECM", f"{target.ecm} ECM" if target.ecm != "none" else "no ECM", TABLES["systems"][target.ecm])
        against = jamming.shifted(+1, "in cover", when=target.shelter != "none")
    elif inches is None:
        raise Refusal(f"Say how far {target.name} is, with range in inches. Only a map can tell me that.")
    else:
        against = range_die(
            inches,
            battery.band,
            target.shelter,
            dug_in=isinstance(target, Squad) and target.in_position,
            travelling=target.travelling,
        )
    return FirePlan(shooter, target, battery, inches, Contest((quality_die(shooter), *battery.dice), against), facing)


def _resolve(ctx: ActionContext, plan: FirePlan) -> UnitFired:
    shooter, target, decoy = plan.shooter, plan.target, None
    if plan.decoy:
        ctx.put(target.this_turn(decoyed=True))
        decoy = ctx.die("decoy", DECOY, piece=target), ctx.die("lock", plan.battery.dice[0].sides, piece=shooter)
        if decoy[0] > decoy[1]:
            return UnitFired(plan, None, decoy=decoy)
    contested = oppose(ctx, plan.contest, shooter, target)
    if contested.success == "none" and not target.travelling:
        return UnitFired(plan, contested, decoy=decoy)
    suppress(ctx, target)
    effect: Volley | Penetration | None = None
    if isinstance(target, Squad):
        effect = strike(ctx, shooter, target, contested, plan.blow(target)) if contested.success == "major" else None
        check_fired_on(ctx, target)
    elif contested.success != "none":
        effect = penetrate(ctx, shooter, target, plan.pierce(target), contested.success)
    return UnitFired(plan, contested, effect, decoy)
