"""The three ways of seeing, each a detection value against its own concealment."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from rules.core.memo import memoised
from rules.dice.silhouette import Attempt, Check, Modifier, net, nonzero
from rules.engine.models.state import Table
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.fighter import Arc, Fighter
from rules.heavy_gear.models.skill import INFORMATION_WARFARE
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew

Way: TypeAlias = Literal["sight", "passive", "active", "sweep"]
Light: TypeAlias = Literal["day", "night"]
Terms: TypeAlias = tuple[Modifier, ...]


@dataclass(frozen=True)
class Look:
    """One way of seeing: its detection value against the target's concealment."""

    way: Way
    power: Terms
    cover: Terms
    noise: int = 0  # passive ECM
    check: Check | None = None  # a sweep's roll, in place of `power`
    jammed_by: int | None = None  # active ECM, which a sweep must beat as well

    @property
    def detection(self) -> int:
        return (self.check.total if self.check else max(0, net(self.power))) - self.noise

    @property
    def concealment(self) -> int:
        return max(0, net(self.cover))

    @property
    def detected(self) -> bool:
        """A tie detects, but a sweep must beat what it is up against."""
        if self.check:
            return self.detection > max(self.concealment, self.jammed_by or 0)
        return self.detection >= self.concealment


class Watcher(NamedTuple):
    """All that detection needs to know of whoever looks."""

    light: Light
    space: bool
    unaided: bool = False  # it sees whatever it has an open line to, and nothing else
    reach: int = -1  # of its sensors, in hexes
    skill: int = 0
    sensors: int = 0
    active: bool = False
    noise: int = 0  # passive ECM


class Signature(NamedTuple):
    """All that detection needs to know of its target."""

    motion: int  # what its speed adds to concealment from the eye
    moved: int = 0
    fired: int = 0
    stealth: int = 0
    large_profile: int = 0
    emitting: int = 0  # the bonus that its active sensors give to those who look for it


def watcher(table: Table, unit: Fighter) -> Watcher:
    light: Light = "night" if table.settings.night == "on" else "day"
    space = table.settings.space == "on"
    if not isinstance(unit, Vehicle) or (sensors := unit.rating("sensors")) is None:
        return Watcher(light, space, unit.sees_unaided)
    return Watcher(
        light,
        space,
        False,
        unit.sensor_range * rules_of(table).detection.hexes_per_km,
        crew.skill(table, unit, INFORMATION_WARFARE).level,
        sensors,
        unit.active_sensors,
        spectrum.sensor_noise(table, unit.side),
    )


@memoised
def signature(target: Fighter, rules: HeavyGearRules) -> Signature:
    motion = Signature(
        target.concealment(rules), target.hexes_moved, target.turn.weapons_fired, target.stealth_under(rules)
    )
    if not isinstance(target, Vehicle):
        return motion
    emitting = target.active_sensors and target.rating("sensors") is not None and not target.out_of_action
    emission = target.sensor_range * rules.detection.emission_per_km if emitting else 0
    return Signature(*motion[:4], target.large_sensor_profile, emission)


def range_penalty(rules: HeavyGearRules, hexes: int) -> int:
    """Nothing close by, then more for each doubling of the distance."""
    return -rules.detection.range_penalty * (max(0, hexes - 1) // rules.detection.clear_hexes).bit_length()


def active_cover(rules: HeavyGearRules, target: Signature, obscurement: int) -> Terms:
    return nonzero(
        *_sensor_cover(target, obscurement),
        (-target.moved * rules.concealment.per_hex_moved, "hexes moved"),
        (-target.fired * rules.concealment.per_weapon_fired, "weapons fired"),
    )


def looks(
    rules: HeavyGearRules, unit: Watcher, target: Signature, hexes: int, obscurement: int, arc: Arc
) -> list[Look]:
    """Every way of seeing that costs no action and reaches that far."""
    position = _position(rules, hexes, arc)
    motion = nonzero((target.motion, "movement" if target.moved else "stationary"))
    found, active = [], []
    if hexes <= rules.detection.sight_hexes:
        found.append(Look("sight", _light(rules, unit) + position, nonzero((obscurement, "obscurement")) + motion))
    if hexes <= unit.reach:
        sensors = nonzero((unit.skill, "EW"), (unit.sensors, "Sensors"), *emissions(target))
        found.append(Look("passive", sensors + position, _sensor_cover(target, obscurement), unit.noise))
        if unit.active:
            active.append(Look("active", sensors, active_cover(rules, target, obscurement), unit.noise))
    if found and unit.space:
        best = max(found, key=lambda look: look.detection)
        found = [Look("passive", best.power, _sensor_cover(target, obscurement) + motion, best.noise)]
    return found + active


def sight_value(rules: HeavyGearRules, unit: Watcher, hexes: int, arc: Arc) -> int:
    """Its detection value by eye, at that distance."""
    return (
        max(0, net(_light(rules, unit) + _position(rules, hexes, arc))) if hexes <= rules.detection.sight_hexes else 0
    )


def _light(rules: HeavyGearRules, unit: Watcher) -> Terms:
    return nonzero((rules.detection.night if unit.light == "night" else rules.detection.day, f"by {unit.light}"))


def _position(rules: HeavyGearRules, hexes: int, arc: Arc) -> Terms:
    return nonzero((range_penalty(rules, hexes), "range"), (rules.arc[arc], arc))


def sweep_attempt(table: Table, unit: Vehicle) -> Attempt:
    """Before any target's `emissions`."""
    skill = crew.skill(table, unit, INFORMATION_WARFARE, ["Sensors"])
    return skill.plus((unit.rating("sensors") or 0, "Sensors"), *multi_action_penalty(table, unit))


def swept(table: Table, unit: Vehicle, target: Fighter, obscurement: int, check: Check) -> Look:
    """How a sweep's roll fares against one target."""
    ecm = spectrum.interference(table, unit.side).ecm if table.settings.ecm == "tactical" else None
    rules = rules_of(table)
    rolled = replace(check, modifiers=check.modifiers + emissions(signature(target, rules)))
    cover = active_cover(rules, signature(target, rules), obscurement)
    return Look("sweep", (), cover, spectrum.sensor_noise(table, unit.side), rolled, ecm)


def emissions(target: Signature) -> Terms:
    return nonzero((target.large_profile, "large profile"), (target.emitting, "its active sensors"))


def _sensor_cover(target: Signature, obscurement: int) -> Terms:
    return nonzero((obscurement, "obscurement"), (target.stealth, "Stealth"))
