"""One attack, worked out up to the dice: the same sums serve the roll, its odds, the menus and the computer."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt, Modifier, nonzero
from rules.engine.checks import NO_STAKE, Stake
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.combat.aspect import Aspect
from rules.heavy_gear.combat.indirect import Call, homes
from rules.heavy_gear.combat.weapons import Handling
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import body_part
from rules.heavy_gear.models.fighter import AnyFighter, Arc, Fighter, Harms, Location, Weapon
from rules.heavy_gear.movement.ranges import Measure, Ranging, Reach
from rules.heavy_gear.sensors.lines import Line
from rules.map.hexes import Hex


class Burst(NamedTuple):
    """How much of a weapon's ROF is used, and the ammunition that takes."""

    rof: int  # 0 for a single shot
    shots: int


def burst(rules: HeavyGearRules, piece: Fighter, weapon: Weapon, rof: int) -> Burst:
    """As much of the wanted ROF as there is ammunition for."""
    if rof and not weapon.rof:
        raise Refusal(f"{piece.name}'s {weapon.name} can't fire bursts. Leave burst out, or name another weapon.")
    wanted = range(min(rof, weapon.rof), 0, -1) if rof else [0]
    bursts = [Burst(points, piece.shots_for(rules, weapon, points) if points else 1) for points in wanted]
    for possible in bursts:
        if weapon.ammo is None or possible.shots <= weapon.ammo:
            return possible
    raise weapons.short_of(piece, weapon, bursts[-1].shots, "a burst" if rof else "an attack")


class Measured(NamedTuple):
    """What the map said of a shot."""

    hex: Hex  # the target's
    hexes: int
    obscurement: int

    @classmethod
    def of(cls, line: Line, obscurement: int) -> Self:
        return cls(line.end.hex, line.start.hex.distance(line.end.hex), obscurement)


@dataclass(frozen=True)
class Shot:
    """An attack with every number fixed. One that waits for its defender is stored so, and nothing changes it."""

    attacker: AnyFighter
    target: AnyFighter
    weapon: Weapon
    burst: Burst
    measure: Measure | None
    reach: Reach
    called: Location | None
    call: Call | None  # set for indirect fire
    circumstances: tuple[Modifier, ...]  # all that doesn't come from the attacker's own state
    attack: Attempt
    defence: Attempt | None
    hit: Blow  # before it has a margin
    stake: Stake = NO_STAKE
    arc: Arc = "front"
    measured: Measured | None = None  # on a map
    walked: tuple["Shot", ...] = ()  # the same burst, at more targets

    @property
    def location(self) -> Location:
        return self.called or "torso"

    def harms(self, rules: HeavyGearRules) -> Harms:
        return self.target.harms(rules, self.location, frontal=self.hit.frontal, sweeps=self.weapon.sweeps)

    def aimed_again(self, table: Table) -> Attempt:
        """The attack roll of an attacker who has just been hit."""
        attacker = table.latest(self.attacker)
        return weapons.aim(table, attacker, self.weapon, self.reach).plus(*self.circumstances)

    def as_seen(self, view: TableView) -> Self:
        """Without a spotter or further targets that the viewer doesn't know."""
        unseen = self.call and self.call.spotter and not view.knows(self.call.spotter)
        walked = tuple(shot for shot in self.walked if view.knows(shot.target))
        return replace(
            self, call=Call(sighting=self.call.sighting) if self.call and unseen else self.call, walked=walked
        )

    def blow(self, won_by: int) -> Blow | None:
        """None for a miss, which a draw is."""
        return replace(self.hit, won_by=won_by) if won_by > 0 else None


class Gun(NamedTuple):
    """A weapon made ready against one target: all of a shot that doesn't depend on the ground, or on speed."""

    ranging: Ranging
    indirect: bool  # it can fire so
    handling: Handling
    circumstances: tuple[Modifier, ...]
    hit: Blow
    melee: str | None  # the skill with which the target may parry it


class Aimed(NamedTuple):
    """A gun's attack roll at one range and speed."""

    reach: Reach
    obscured: Modifier
    attack: Attempt


def loaded(rules: HeavyGearRules, attacker: Fighter, slot: int, rof: int) -> tuple[Weapon, Burst]:
    """The weapon in that place and its burst, if it can be fired at anything."""
    weapon = attacker.readied(rules, weapons.usable(attacker, slot))
    if weapon.radius:
        raise Refusal(f"{attacker.name}'s {weapon.name} is thrown, not fired. To throw it, name it as the weapon.")
    return weapon, burst(rules, attacker, weapon, weapon.rof if attacker.massed else rof)


def gun(
    table: Table,
    attacker: Fighter,
    load: tuple[Weapon, Burst],
    target: Fighter,
    called: Location | None = None,
    call: Call | None = None,
    walked: int = 0,
) -> Gun:
    """`walked` is the number of further targets, each of which lowers the burst's bonus."""
    rules, (weapon, burst) = rules_of(table), load
    return Gun(
        Ranging.of(rules, attacker, weapon),
        weapon.indirect,
        weapons.handling(table, attacker, weapon),
        _circumstances(rules, attacker, weapon, target, called),
        hit(table, attacker, weapon, target, max(0, burst.rof - walked * rules.burst.walk_penalty), call),
        weapons.melee_skill(attacker, weapon),
    )


def aim(gun: Gun, speed: Modifier, aspect: Aspect) -> Aimed | None:
    """None if the target is out of the gun's reach."""
    if (reach := gun.ranging.reach(aspect.measure)) is None:
        return None
    obscured = aspect.obscured(indirect=gun.indirect)
    return Aimed(reach, obscured, gun.handling.roll(reach, speed, obscured, *gun.circumstances))


def _circumstances(
    rules: HeavyGearRules, attacker: Fighter, weapon: Weapon, target: Fighter, called: Location | None
) -> tuple[Modifier, ...]:
    """What the kind of target and the kind of shot do to the attack roll."""
    small_target = attacker.vehicle_scale and not target.driven
    return nonzero(
        (attacker.aim_at(target) if weapon.range else 0, "aim"),
        (rules.called_shot[body_part(called)] if called else 0, "called shot"),
        (rules.attack.against_infantry if small_target and not weapon.anti_infantry else 0, "against infantry"),
        (rules.tag.bonus if homes(attacker, weapon, target) else 0, "tagged"),
    )


def hit(table: Table, attacker: Fighter, weapon: Weapon, target: Fighter, rof: int, call: Call | None = None) -> Blow:
    """How a margin will turn into damage."""
    rules, settings = rules_of(table), table.settings
    by_vehicle, on_vehicle = attacker.vehicle_scale, target.vehicle_scale
    _, accuracy = hits.accuracy(settings, weapon, by_vehicle=by_vehicle)
    to_margin = target.massed or (not on_vehicle if by_vehicle else settings.burst == "margin")
    guided = call and homes(attacker, weapon, target)
    return Blow(
        0,
        weapons.multiplier(attacker, weapon),
        by_vehicle,
        on_vehicle,
        nonzero((-rules.tag.bonus if guided else 0, "for the tag"), (accuracy, "accuracy")),
        cap=call.sighting.value if call and call.sighting else None,
        burst_margin=rof if to_margin else 0,
        burst_multiplier=0 if to_margin else rof,
        scale=rules.vehicle_damage.scale,
    )
