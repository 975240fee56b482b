"""The three ways of seeing, each a detection value against its own concealment."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import data
from rules.dice.silhouette import Attempt, Check, Modifier, net, nonzero
from rules.engine.state import Table
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.character import INFORMATION_WARFARE
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Arc, Vehicle
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew

TABLES = data.load("heavy_gear")
DETECTION = TABLES["detection"]

Way: TypeAlias = Literal["sight", "passive", "active", "sweep"]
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


def range_penalty(hexes: int) -> int:
    """Nothing to 5 hexes, then −1 for each doubling."""
    return -(max(0, hexes - 1) // int(DETECTION["clear_hexes"])).bit_length()


def active_cover(target: Fighter, obscurement: int) -> Terms:
    moved, fired = speeds.hexes_moved(target), target.turn.weapons_fired
    return nonzero(*_sensor_cover(target, obscurement), (-moved, "hexes moved"), (-fired, "weapons fired"))


def in_sensor_range(unit: Vehicle, hexes: int) -> bool:
    reach: int = unit.sensor_range * DETECTION["hexes_per_km"]
    return unit.rating("sensors") is not None and hexes <= reach


def looks(table: Table, unit: Fighter, target: Fighter, hexes: int, obscurement: int, arc: Arc) -> list[Look]:
    """Every way of seeing that costs no action and reaches that far."""
    position = nonzero((range_penalty(hexes), "range"), (TABLES["arc"][arc], arc))
    motion = nonzero((-speeds.defending(target)[0], "movement" if speeds.hexes_moved(target) else "stationary"))
    light = "night" if table.settings.night == "on" else "day"
    found, active = [], []
    if hexes <= DETECTION["sight_hexes"]:
        eyes = nonzero((DETECTION[light], f"by {light}")) + position
        found.append(Look("sight", eyes, nonzero((obscurement, "obscurement")) + motion))
    if isinstance(unit, Vehicle) and in_sensor_range(unit, hexes):
        skill = crew.skill(table, unit, INFORMATION_WARFARE).level
        sensors = nonzero((skill, "EW"), *_sensor_power(unit, target))
        noise = spectrum.sensor_noise(table, unit.side)
        found.append(Look("passive", sensors + position, _sensor_cover(target, obscurement), noise))
        if unit.active_sensors:
            active.append(Look("active", sensors, active_cover(target, obscurement), noise))
    if found and table.settings.space == "on":
        best = max(found, key=lambda look: look.detection)
        found = [Look("passive", best.power, _sensor_cover(target, obscurement) + motion, best.noise)]
    return found + active


def sweep_attempt(table: Table, unit: Vehicle, target: Fighter) -> Attempt:
    return crew.skill(table, unit, INFORMATION_WARFARE, ["Sensors"]).plus(
        *_sensor_power(unit, target), *multi_action_penalty(unit)
    )


def swept(table: Table, unit: Vehicle, target: Fighter, obscurement: int, check: Check) -> Look:
    ecm = spectrum.interference(table, unit.side).ecm if table.settings.ecm == "tactical" else None
    return Look("sweep", (), active_cover(target, obscurement), spectrum.sensor_noise(table, unit.side), check, ecm)


def _sensor_power(unit: Vehicle, target: Fighter) -> Terms:
    """The unit's sensors, and the target's signature."""
    sensors = (unit.rating("sensors") or 0, "Sensors")
    if not isinstance(target, Vehicle):
        return nonzero(sensors)
    emitting = target.active_sensors and target.rating("sensors") is not None and not target.out_of_action
    return nonzero(
        sensors, (target.large_sensor_profile, "large profile"), (target.sensor_range * emitting, "its active sensors")
    )


def _sensor_cover(target: Fighter, obscurement: int) -> Terms:
    return nonzero((obscurement, "obscurement"), (target.stealth if isinstance(target, Vehicle) else 0, "Stealth"))
