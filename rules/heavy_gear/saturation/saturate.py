"""/saturate: filling a zone with fire."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from math import ceil
from typing import NamedTuple

import data
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice import chances
from rules.dice.silhouette import Attempt, Check, net, total
from rules.engine.action import Assumed, Forecast, PreviewableCommand
from rules.engine.checks import NO_STAKE, Stake, Staked, check, pool_size
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter, Rating, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.movement.ranges import Measure, Reach
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.state import change_battlefield
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import finding, readiness

AMMUNITION = data.load("heavy_gear")["ammunition"]
MAX_ZONES = 20


class Barrage(NamedTuple):
    """The ROF that a weapon can saturate with, and the ammunition that takes."""

    weapon: Weapon
    rof: int
    shots: int


@dataclass(frozen=True)
class Saturated:
    """A zone has come under fire."""

    firer: Fighter
    zone: Zone = field(compare=False)
    threshold: int
    check: Check
    ammo: int | None = field(compare=False)


@dataclass(frozen=True)
class SaturationPlan:
    """Saturation fire, worked out up to the dice."""

    firer: Fighter
    barrage: Barrage
    reach: Reach
    modifier: int
    stake: Stake = NO_STAKE

    def attempt(self, table: Table) -> Attempt:
        firer = table.latest(self.firer)
        return weapons.aim(table, firer, self.barrage.weapon, self.reach).plus((self.modifier, "modifier"))


def barrage(firer: Fighter, weapon: Weapon) -> Barrage:
    """The full ROF and its ammunition. Short of that the magazine empties, for an ROF rounded up."""
    if not weapon.rof:
        raise Refusal(f"{firer.name}'s {weapon.name} has no rate of fire. Saturation takes ROF 1 or more.")
    cost = least = AMMUNITION["personal_burst"]
    if isinstance(firer, Vehicle):
        kind = "rockets" if weapon.rockets else "rounds"
        cost, least = AMMUNITION["saturation"][kind], AMMUNITION["saturation_minimum"][kind]
    shots = cost * weapon.rof if weapon.ammo is None else min(cost * weapon.rof, weapon.ammo)
    if shots < least:
        raise weapons.short_of(firer, weapon, least, "saturation fire")
    return Barrage(weapon, ceil(shots / cost), shots)


def _replaces(firer: Fighter, weapon: Weapon, zone: Zone) -> bool:
    """A vehicle holds one zone with each weapon, so a new one takes the old one's place."""
    return zone.by_vehicle and zone.firer == firer.id and zone.weapon.name == weapon.name


class _SaturateOptions(Staked):
    spread: bool = False
    modifier: Rating = 0


class SaturateCommand(_SaturateOptions, PreviewableCommand, tag="Saturate"):
    """/saturate, as typed."""

    attacker: str | None = None
    weapon: str | None = None
    range: str | None = None

    def resolve(self, scene: Scene) -> "Saturate":
        firer = finding.own(scene, self.attacker, "attacker", lambda piece: any(w.rof for w in piece.weapons))
        measure = ranges.read(self.range, firer) if self.range else None
        saturate = Saturate(firer=firer.id, range=measure, **self.options(_SaturateOptions))
        if self.weapon:
            return saturate.but(weapon=weapons.slot_named(firer, self.weapon))
        slot = weapons.first_that_fits(
            firer, lambda slot: saturate.but(weapon=slot).line_up(scene.table, scene.actor), lambda w: w.rof > 0
        )
        return saturate.but(weapon=slot)


class Saturate(_SaturateOptions, CombatAction[SaturationPlan], tag="hg.saturate", command="saturate"):
    """Fill a zone with fire."""

    firer: PieceId
    weapon: int = 0
    range: Measure | None = None

    def plan(self, table: Table, actor: Actor) -> SaturationPlan:
        plan = self.line_up(table, actor)
        readiness.require_action(plan.firer)
        speeds.require_steady(plan.firer)
        return replace(plan, stake=self.stake(table, actor, plan.firer, plan.attempt(table)))

    def line_up(self, table: Table, actor: Actor) -> SaturationPlan:
        """The fire, if this weapon can lay it."""
        firer = readiness.own_unit(table, actor, self.firer)
        if self.spread and isinstance(firer, Vehicle):
            raise Refusal("A vehicle saturates one hex, and can't spread its fire. Leave spread out.")
        if len(zones.live(table)) >= MAX_ZONES:
            raise Refusal(f"{MAX_ZONES} zones are under fire already. End one with /zone lift.")
        weapon = weapons.usable(firer, self.weapon)
        shots, reach = barrage(firer, weapon), ranges.reach(firer, weapon, self.range)
        if reach.band in ("long", "extreme"):
            raise Refusal(f"That is {reach.name} for the {weapon.name}. A zone must be within medium range.")
        return SaturationPlan(firer, shots, reach, self.modifier)

    def asides(self, table: Table, plan: SaturationPlan) -> Iterator[Assumed]:
        if self.range is None:
            yield Assumed(plan.reach.name)
        yield from speeds.assumed_speeds(plan.firer)

    def apply(self, scene: Scene, plan: SaturationPlan) -> Saturated:
        with acting.action(scene, plan.firer) as firer:
            rolled = check(scene, "attack", firer, plan.attempt(scene.table), plan.stake)
            weapon = weapons.fire(scene, firer, plan.barrage.weapon, plan.barrage.shots)
        held = [zone for zone in zones.live(scene.table) if not _replaces(firer, weapon, zone)]
        change_battlefield(scene, zones=tuple(held))
        number = next(number for number in count(1) if all(zone.number != number for zone in held))
        zone = self._zone(plan, None if rolled.fumble else rolled.total).but(id=scene.new_id(), number=number)
        return Saturated(scene.latest(firer), zones.put(scene, zone), zone.threshold, rolled, weapon.ammo)

    def forecast(self, view: TableView, plan: SaturationPlan) -> Forecast:
        attempt = plan.attempt(view)

        def threshold(natural: int | None) -> int:
            return self._zone(plan, None if natural is None else total(natural, net(attempt.modifiers))).threshold

        dice = chances.silhouette(pool_size(view, plan.firer, attempt, plan.stake))
        thresholds = sorted(chances.through(threshold, dice).items())
        return Forecast(plan, {f"threshold {value}": chance for value, chance in thresholds})

    def _zone(self, plan: SaturationPlan, attack: int | None) -> Zone:
        return Zone(
            id="",
            number=0,
            firer=plan.firer.id,
            weapon=plan.barrage.weapon,
            attack=attack,
            rof=plan.barrage.rof,
            spread=self.spread,
            by_vehicle=isinstance(plan.firer, Vehicle),
        )
