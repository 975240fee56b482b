"""/ram."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.checks import Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Event, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.orders.deferred import AT_ONCE, defer
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.collision import Collision, Direction, RamDefence, collision
from rules.heavy_gear.combat.prospects import Expected, Pool
from rules.heavy_gear.damage.hits import EFFECTS
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Arc, Fighter, Rating
from rules.heavy_gear.models.vehicle import MODES, Mode, Vehicle
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.movement.travel import DrivePlan
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.turn.interrupts import ExtraAction
from rules.heavy_gear.units import crew, finding, readiness
from rules.map.hexes import Hex

# By the hexsides between the way that the rammer comes and the way that its target faces.
_APPROACHES: dict[int, tuple[Direction, Arc]] = {
    0: ("behind", "rear"),
    1: ("side", "rear flank"),
    2: ("side", "front"),
    3: ("head-on", "front"),
}
_HEXSIDES: dict[Direction, int] = {"behind": 0, "side": 2, "head-on": 3}  # for a direction that is typed


class RamPlan(NamedTuple):
    """A ram, and the drive that leads to it if the rammer is yet to arrive."""

    collision: Collision
    stake: Stake
    drive: tuple[Drive, DrivePlan] | None = None


class _RamOptions(Staked):
    direction: Direction | None = None  # with none, as the map has it, or else head-on
    mode: Mode | None = None  # for the drive there
    modifier: Rating = 0


class RamCommand(_RamOptions, PreviewableCommand, tag="hg.ram.typed"):
    """/ram, as typed."""

    target: str
    attacker: str | None = None

    def resolve(self, ctx: ActionContext) -> "Ram":
        rammer = finding.own(ctx, self.attacker, "attacker", lambda piece: piece.driven)
        return Ram(rammer=rammer.id, target=finding.foe(ctx, self.target, rammer).id, **self.options(_RamOptions))


class Ram(_RamOptions, CombatAction[RamPlan], tag="hg.ram", command="ram", by="rammer"):
    """Drive into a piece's hex, and spend an action to hit it. That ends the move."""

    in_battle = LegalOrder("mode", "arrived")

    rammer: PieceId
    target: PieceId
    arrived: bool = False  # it has made its drive, and makes no other

    def plan(self, table: Table, actor: Actor) -> RamPlan:
        rammer, target = readiness.own_unit(table, actor, self.rammer), readiness.target(table, actor, self.target)
        if not isinstance(rammer, Vehicle) or rammer.spaceborne or target.spaceborne:
            raise Refusal("A ram is for a vehicle on the ground, against something that is there too. Use /attack.")
        readiness.require_action(table, rammer)
        if rammer.damage.immobilised:
            raise Refusal(f"{rammer.name} is immobilised, and can't ram. Use /attack.")
        drive, there = None, table.position(target)
        approach = _APPROACHES[_HEXSIDES[(self.direction or "head-on") if target.driven else "side"]]
        if there and (here := table.position(rammer)):
            heading = rammer.driving.entry_facing
            if here.hex != there.hex:
                drive = self._drive(table, actor, rammer, target)
                router, path = drive[1].router, drive[1].path
                rammer, heading = router.charged(drive[1].vehicle, router.leg(path)), path.steps[-1].facing
            if not (heading and rammer.driving.entered) or rammer.driving.crashed or rammer.driving.reversed:
                raise Refusal(f"{rammer.name} rams only as it drives forward into a hex. Try a punch, or a new run.")
            if self.direction:
                ground_under(table, rammer, target).require_overruling(actor, f"{rammer.name}'s ram of {target.name}")
            elif there.facing:
                approach = _APPROACHES[heading.turns_to(there.facing)]
        elif not rammer.hexes_moved:
            raise Refusal(f"{rammer.name} is standing still. Say how far it moves with /move hexes, and then ram.")
        crash = collision(table, rammer, target, *approach)
        crash = replace(crash, attack=crash.attack.plus((self.modifier, "modifier")))
        return RamPlan(crash, self.stake(table, actor, rammer, crash.attack), drive)

    def way(self, plan: RamPlan) -> Sequence[Hex]:
        return plan.drive[1].path.hexes if plan.drive else ()

    def _drive(self, table: Table, actor: Actor, rammer: Vehicle, target: Fighter) -> tuple[Drive, DrivePlan]:
        there = table.position(target)
        assert there is not None
        if self.arrived or any(extra.unit == rammer.id for extra in table.waiting(ExtraAction).values()):
            raise Refusal(f"{rammer.name} hasn't reached {target.name}. Ram when it can move there.")
        drive = Drive(piece=rammer.id, waypoints=(there.hex,), mode=self.mode, press_on=True)
        return drive, drive.plan(table, actor)

    def asides(self, table: Table, plan: RamPlan) -> Iterator[Assumed | Reminder]:
        rammer, target = plan.collision.rammer, plan.collision.target
        ground = ground_under(table, rammer, target)
        yield from ground.assumed({"head-on": target.driven and not self.direction})
        yield from ground.assumed_speeds(rammer, target)

    def apply(self, ctx: ActionContext, plan: RamPlan) -> Event:
        if plan.drive is None:
            return self._strike(ctx, plan)
        # Fire that the drive draws is settled first, and the ram waits behind it.
        (drive, driving), rest = plan.drive, self.but(arrived=True, mode=None)
        held = [defer(ctx, driving.vehicle, rest, AT_ONCE)] if ctx.table.kept else []
        waiting = ctx.table.decisions
        drove = drive.apply(ctx, driving)
        if ctx.table.decisions != waiting:
            return drove
        ctx.settle(*held)
        try:
            plan = rest.plan(ctx.table, ctx.actor)
        except Refusal:
            return drove
        ctx.tell(drove)
        return self._strike(ctx, plan)

    def _strike(self, ctx: ActionContext, plan: RamPlan) -> Event:
        crash, target = plan.collision, crew.reveal(ctx, plan.collision.target)
        with acting.action(ctx, crash.rammer) as rammer:
            attack = check(ctx, "attack", rammer, crash.attack, plan.stake)
        if isinstance(rammer := ctx.latest(rammer), Vehicle):
            ctx.put(rammer.but(driving=rammer.driving.but(crashed=True)))
        pending = RamDefence(
            side=target.side,
            target=target.id,
            rammer=rammer.id,
            source="A ram",
            threshold=attack.total,
            attempt=crash.defence,
            collision=crash,
            attack=attack,
        )
        return pending.meet(ctx, target, may_wait=target.owner != rammer.owner)

    def forecast(self, view: TableView, plan: RamPlan) -> Forecast:
        crash, pools = plan.collision, _pools(view, plan)
        chances: dict[str, Fraction] = {"Miss": 1 - prospects.chance_to_beat(*pools)}
        parties = zip(
            (crash.target, crash.rammer), (crash.dealt, crash.taken), crash.harms(rules_of(view)), strict=True
        )
        for piece, blow, harms in parties:
            odds = prospects.outcomes(*pools, blow, harms)
            chances |= {
                f"{piece.name}: {words}": odds[it] for it, words in EFFECTS.items() if it in odds.keys() - {"miss"}
            }
        return Forecast(crash, chances, estimate=not view.reads(crash.target))


def expected(table: Table, plan: RamPlan) -> tuple[Expected, Expected]:
    """What it does on average to the target, and to the rammer."""
    crash, pools = plan.collision, _pools(table, plan)
    target, rammer = crash.harms(rules_of(table))
    return prospects.expected(*pools, crash.dealt, target), prospects.expected(*pools, crash.taken, rammer)


def rams(view: TableView, unit: Fighter, foes: Sequence[Fighter]) -> Iterator[Ram]:
    """On a map, at each foe that may be in reach of either mode. With none, from each direction."""
    if not isinstance(unit, Vehicle):
        return
    here, modes = view.position(unit), [mode for mode in MODES if unit.speed(mode).top]
    reaches = {mode: Router(view, unit.but(mode=mode)).left(on_road=True) for mode in modes} if here and foes else {}
    for foe in foes:
        ram = Ram(rammer=unit.id, target=foe.id)
        if not (here and (there := view.position(foe))):
            yield from (ram.but(direction=way) for way in ((None, "side", "behind") if foe.driven else (None,)))
        elif here.hex == there.hex:
            yield ram
        else:
            near = (mode for mode, points in reaches.items() if here.hex.distance(there.hex) <= points)
            yield from (ram.but(mode=None if mode == unit.current_mode else mode) for mode in near)


def _pools(table: Table, plan: RamPlan) -> tuple[Pool, Pool | None]:
    crash = plan.collision
    attack = prospects.pool(table, crash.rammer, crash.attack, plan.stake)
    return attack, prospects.defending(table, crash.target, crash.defence)
