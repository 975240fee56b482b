"""/attack with a character's grenade."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice import chances
from rules.dice.silhouette import Attempt, Check, net, total
from rules.engine.action import Forecast
from rules.engine.checks import Stake, Staked, check, pool_size
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, Audience, Event, Reminder
from rules.engine.ground import fog
from rules.engine.ground.placing import layout, require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.combat import blast, weapons
from rules.heavy_gear.ground import line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Rating, Weapon
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.movement.ranges import Measure, Reach
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.lines import Line
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import readiness
from rules.map.hexes import Hex
from rules.map.layout import Position


@dataclass(frozen=True)
class GrenadeThrown(Event):
    """A grenade has gone off. Whoever it caught is told of in events."""

    thrower: Fighter | None  # None for those who don't see it
    weapon: Weapon = field(compare=False)
    target: Fighter | Hex
    check: Check
    off_by: int  # in metres

    def told_to(self, audience: Audience) -> Self | None:
        view = audience.view
        if isinstance(self.target, Fighter) and not view.knows(self.target):
            return None
        return self if self.thrower and view.knows(self.thrower) else replace(self, thrower=None)


@dataclass(frozen=True)
class ThrowPlan:
    """A throw, worked out up to the dice."""

    thrower: Fighter
    weapon: Weapon
    target: Fighter | Hex
    measure: Measure | None
    reach: Reach
    line: Line | None  # on a map
    near: tuple[Fighter, ...]  # who is in its radius, if it lands true
    attempt: Attempt
    stake: Stake


class Throw(Staked, CombatAction[ThrowPlan], tag="hg.throw", command="attack", by="attacker"):
    """Throw a grenade at a piece or a hex. Without a map, the players say who else is in its radius."""

    in_battle = LegalOrder("target", "hex")

    attacker: PieceId
    weapon: int
    target: PieceId | None = None
    hex: Hex | None = None
    also: tuple[PieceId, ...] = ()
    range: Measure | None = None
    modifier: Rating = 0

    def plan(self, table: Table, actor: Actor) -> ThrowPlan:
        thrower = speeds.held(table, readiness.own_unit(table, actor, self.attacker))
        weapon = weapons.usable(thrower, self.weapon)
        if weapon.ammo == 0:
            raise Refusal(f"{thrower.name} has no {weapon.name} left. /reload brings more.")
        named = [readiness.target(table, actor, piece) for piece in filter(None, (self.target, *self.also))]
        line = self._line(table, thrower, named)
        known = (line or line_to(table, thrower, named[0])).measure
        measure = known if self.range is None else self.range
        reach = ranges.reach(rules_of(table), thrower, weapon, measure)
        readiness.require_attack(table, thrower)
        obscured = -line.between if line else 0
        attempt = weapons.aim(table, thrower, weapon, reach).plus(
            (obscured, "obscurement"), (self.modifier, "modifier")
        )
        near = blast.within(table, weapon, line.end.hex) if line else {piece.id: piece for piece in named}.values()
        stake = self.stake(table, actor, thrower, attempt)
        return ThrowPlan(thrower, weapon, self.hex or named[0], measure, reach, line, tuple(near), attempt, stake)

    def _line(self, table: Table, thrower: Fighter, named: Sequence[Fighter]) -> Line | None:
        if self.hex:
            layout(table).terrain.require(self.hex)
            line: Line | None = lines.line(table, require_position(table, thrower), Position(hex=self.hex))
        else:
            line = lines.between(table, thrower, named[0])
        if line and (self.also or self.range is not None):
            raise Refusal("The map measures the throw, and knows who is in the blast. Leave range and also out.")
        if line:
            lines.require_open(thrower, line)
        return line

    def asides(self, table: Table, plan: ThrowPlan) -> Iterator[Assumed | Reminder]:
        if plan.measure is None:
            yield Assumed(plan.reach.name)
        if not (plan.line or self.also):
            yield Reminder(f"Anybody else within {plan.weapon.radius} m is caught too: name them in also.")

    def blast_centre(self, table: Table, plan: ThrowPlan) -> Hex | None:
        return plan.line.end.hex if plan.line else None

    def apply(self, ctx: ActionContext, plan: ThrowPlan) -> GrenadeThrown:
        with acting.action(ctx, ctx.put(plan.thrower)) as thrower:
            rolled = check(ctx, "attack", thrower, plan.attempt, plan.stake)
            weapon = weapons.fire(ctx, thrower, plan.weapon, 1)
        rules = rules_of(ctx.table).blast
        off_by = rules.stray_metres * max(0, rules.throw_threshold - rolled.total)
        thrown = GrenadeThrown(thrower, weapon, plan.target, rolled, off_by)
        for piece in _caught(ctx, plan, thrown):
            blast.catch(ctx, thrower, weapon, ctx.latest(piece), None if rolled.fumble else rolled.total)
        return thrown

    def forecast(self, view: TableView, plan: ThrowPlan) -> Forecast:
        threshold = rules_of(view).blast.throw_threshold

        def outcome(natural: int | None) -> str:
            if natural is None:
                return "At the thrower's feet"
            return "On target" if total(natural, net(plan.attempt.modifiers)) >= threshold else "Wide"

        dice = chances.silhouette(pool_size(view, plan.thrower, plan.attempt, plan.stake))
        return Forecast(plan, dict(sorted(chances.through(outcome, dice).items(), key=lambda each: -each[1])))


def _caught(ctx: ActionContext, plan: ThrowPlan, thrown: GrenadeThrown) -> Sequence[Fighter]:
    fumble = thrown.check.fumble
    if plan.line is None:
        close = plan.measure == ranges.POINT_BLANK or (
            isinstance(plan.measure, int) and plan.measure <= plan.weapon.radius
        )
        caught = [*([plan.thrower] if fumble or close else []), *(plan.near if close or not fumble else [])]
        return list({piece.id: piece for piece in caught}.values())
    landed: Hex | None = plan.line.start.hex if fumble else plan.line.end.hex
    fog.record_shot(ctx, plan.thrower, plan.line.end.hex, (), hit=not thrown.off_by)
    if not fumble and (hexes := int(thrown.off_by / ctx.table.scale + 0.5)):
        landed = blast.scatter(ctx, plan.line.end.hex, hexes)
    return blast.within(ctx.table, plan.weapon, landed) if landed else []
