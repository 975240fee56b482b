"""/saturate: filling a zone with fire."""

from dataclasses import dataclass, field
from itertools import count
from math import ceil
from typing import NamedTuple

import data
from rules.core.refusals import Refusal
from rules.dice import chances
from rules.dice.silhouette import Check, net, total
from rules.engine.action import Forecast, Previewable
from rules.engine.scene import Assumed, Scene
from rules.engine.state import Table
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter, Rating, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.movement.ranges import Reach
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import acting
from rules.heavy_gear.units.checks import Staked, check, pool_size, require_stake
from rules.heavy_gear.units.crew import Attempt

AMMUNITION = data.load("heavy_gear")["ammunition"]
MAX_ZONES = 20


class Barrage(NamedTuple):
    weapon: Weapon
    rof: int
    shots: int


@dataclass(frozen=True)
class Saturated:
    firer: Fighter
    zone: Zone = field(compare=False)
    threshold: int
    check: Check
    ammo: int | None = field(compare=False)


@dataclass(frozen=True)
class SaturationPlan:
    firer: Fighter
    barrage: Barrage
    reach: Reach
    modifier: int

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


class Saturate(Staked, Previewable, tag="Saturate"):
    attacker: str | None = None
    weapon: str | None = None
    range: str | None = None
    spread: bool = False
    modifier: Rating = 0

    @property
    def command(self) -> str:
        return "saturate"

    def run(self, scene: Scene) -> Saturated:
        plan = self._plan(scene)
        with acting.action(scene, plan.firer) as firer:
            rolled = check(scene, "attack", firer, plan.attempt(scene.table), self.stake)
            weapon = weapons.fire(scene, firer, plan.barrage.weapon, plan.barrage.shots)
        held = [zone for zone in zones.live(scene.table) if not _replaces(firer, weapon, zone)]
        scene.change_battlefield(zones=tuple(held))
        number = next(number for number in count(1) if all(zone.number != number for zone in held))
        zone = self._zone(plan, None if rolled.fumble else rolled.total).but(id=scene.new_id(), number=number)
        return Saturated(scene.latest(firer), zones.put(scene, zone), zone.threshold, rolled, weapon.ammo)

    def forecast(self, scene: Scene) -> Forecast:
        plan = self._plan(scene)
        attempt = plan.attempt(scene.table)

        def threshold(natural: int | None) -> int:
            return self._zone(plan, None if natural is None else total(natural, net(attempt.modifiers))).threshold

        dice = chances.silhouette(pool_size(scene.table, plan.firer, attempt, self.stake))
        thresholds = sorted(chances.through(threshold, dice).items())
        return Forecast(plan, {f"threshold {value}": chance for value, chance in thresholds})

    def _plan(self, scene: Scene) -> SaturationPlan:
        firer = acting.fighter(scene, self.attacker, "attacker", lambda piece: any(w.rof for w in piece.weapons))
        sequence.open_combat(scene)
        if self.spread and isinstance(firer, Vehicle):
            raise Refusal("A vehicle saturates one hex, and can't spread its fire. Leave spread out.")
        if len(zones.live(scene.table)) >= MAX_ZONES:
            raise Refusal(f"{MAX_ZONES} zones are under fire already. End one with /zone lift.")
        measure = ranges.read(self.range, firer) if self.range else None

        def ready(weapon: Weapon) -> SaturationPlan:
            shots, reach = barrage(firer, weapon), ranges.reach(firer, weapon, measure)
            if reach.band in ("long", "extreme"):
                raise Refusal(f"That is {reach.name} for the {weapon.name}. A zone must be within medium range.")
            return SaturationPlan(firer, shots, reach, self.modifier)

        plan = weapons.first_that_fits(firer, self.weapon, ready, prefer=lambda weapon: weapon.rof > 0)
        if measure is None:
            scene.tell(Assumed(plan.reach.name))
        speeds.assume_speeds(scene, firer)
        acting.require_action(firer)
        require_stake(scene, firer, plan.attempt(scene.table), self.stake)
        return plan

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
