"""/detect and /sensors."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name
from rules.heavy_gear import acting, crew, detection, ranges, turns
from rules.heavy_gear.checks import Stake, check, require_stake
from rules.heavy_gear.detection import Look
from rules.heavy_gear.leaders import change_field
from rules.heavy_gear.models.battlefield import Sighting
from rules.heavy_gear.models.fighter import Fighter, Obscurement
from rules.heavy_gear.models.vehicle import Arc, Vehicle
from rules.table import lookup
from rules.table.action import Action
from rules.table.request import Spend
from rules.table.rights import controls, require_control, sees
from rules.table.scene import Assumed, Reminder, Scene


@dataclass(frozen=True)
class Detected:
    unit: Fighter
    target: Fighter
    hexes: int
    looks: tuple[Look, ...]

    @property
    def found(self) -> bool:
        return any(look.detected for look in self.looks)


@dataclass(frozen=True)
class SweptInVain:
    """A sweep for a hidden piece, told without anything that would give the piece away."""

    unit: Fighter
    faces: tuple[int, ...]


@dataclass(frozen=True)
class SensorsSwitched:
    unit: Vehicle
    on: bool


class Detect(Action):
    target: str
    range: Annotated[int, Field(ge=0, le=9999)] | None = None
    unit: str | None = None
    obscurement: Obscurement | None = None
    arc: Arc = "front"
    sweep: bool = False
    chips: Spend = 0
    points: Spend = 0

    @property
    def command(self) -> str:
        return "detect"

    def run(self, scene: Scene) -> Detected | SweptInVain:
        unit = self._unit(scene)
        target = self._lurker(scene, unit) or acting.foe(scene, self.target, unit)
        if self.sweep or not controls(scene.table, scene.actor.id, target):
            require_control(scene, unit)
        if not self.sweep and (self.chips or self.points):
            raise Refusal("Only a sweep rolls dice. Add sweep:True, or leave the chips and points out.")
        turns.open_combat(scene)
        hexes = self._hexes(scene, unit, target)
        looks = self._looks(scene, unit, target, hexes)
        sweep = self._sweep(scene, unit, target, hexes) if self.sweep else None
        detected = Detected(scene.latest(unit), target, hexes, (*looks, sweep) if sweep else tuple(looks))
        if sweep and sweep.check and not (detected.found or sees(scene.table, scene.actor.id, target)):
            return SweptInVain(detected.unit, sweep.check.faces)
        if self.range is not None:
            ranges.remember(scene, unit, target, hexes * ranges.HEX)
        self._record(scene, detected)
        return detected

    def _unit(self, scene: Scene) -> Fighter:
        """A hidden piece's owner may name an enemy's unit, to find out whether it has been seen."""
        if not self.unit:
            return acting.fighter(scene, None, "unit", lambda piece: isinstance(piece, Vehicle))
        unit = scene.involve(crew.unit(scene.table, lookup.named(scene, self.unit, Fighter, "unit")))
        crew.require_able(scene.table, unit)
        if controls(scene.table, scene.actor.id, unit):
            lookup.remember(scene, unit)
        return unit

    def _lurker(self, scene: Scene, unit: Fighter) -> Fighter | None:
        """A piece hidden from the actor can be sought by its exact name, as on a marker, at a stated range.

        Unless an action is spent on a sweep, one that stays hidden is the same as one that isn't there.
        """
        for piece in crew.units(scene.table):
            sought = fold_name(piece.name) == fold_name(self.target) and not sees(scene.table, scene.actor.id, piece)
            if sought and self.range is not None:
                seen = any(look.detected for look in self._looks(scene, unit, piece, self.range))
                return piece if seen or self.sweep else None
        return None

    def _obscurement(self, target: Fighter) -> int:
        return target.obscurement if self.obscurement is None else self.obscurement

    def _looks(self, scene: Scene, unit: Fighter, target: Fighter, hexes: int) -> list[Look]:
        return detection.looks(scene.table, unit, target, hexes, self._obscurement(target), self.arc)

    def _hexes(self, scene: Scene, unit: Fighter, target: Fighter) -> int:
        if self.range is not None:
            return self.range
        known = ranges.between(scene.table, unit, target)
        hexes: int = ranges.hexes(known) if isinstance(known, int) else detection.DETECTION["clear_hexes"]
        scene.tell(Assumed(counted(hexes, "hex", "hexes") + (" as before" if isinstance(known, int) else "")))
        return hexes

    def _sweep(self, scene: Scene, unit: Fighter, target: Fighter, hexes: int) -> Look:
        sweeper, stake = acting.require_system(unit, "sensors"), Stake(self.chips, self.points)
        if not detection.in_sensor_range(sweeper, hexes):
            raise Refusal(
                f"{sweeper.name}'s sensors reach {sweeper.sensor_range} km, which is short of that. Close in."
            )
        require_stake(scene, sweeper, detection.sweep_attempt(scene.table, sweeper, target), stake)
        with acting.action(scene, sweeper) as sweeper:
            rolled = check(scene, "sweep", sweeper, detection.sweep_attempt(scene.table, sweeper, target), stake)
        return detection.swept(scene.table, sweeper, target, self._obscurement(target), rolled)

    def _record(self, scene: Scene, detected: Detected) -> None:
        pair = detected.unit.id, detected.target.id
        sightings = [seen for seen in scene.table.battlefield.sightings if (seen.spotter, seen.target) != pair]
        if detected.found:
            scene.reveal(detected.target)
            value = max(0, *(look.detection for look in detected.looks))
            active = any(look.detected and look.way in ("active", "sweep") for look in detected.looks)
            obscurement = self._obscurement(detected.target)
            sightings.append(
                Sighting(spotter=pair[0], target=pair[1], value=value, obscurement=obscurement, active=active)
            )
        change_field(scene, sightings=tuple(sightings))


class SwitchSensors(Action):
    on: bool
    unit: str | None = None

    @property
    def command(self) -> str:
        return f"sensors {'on' if self.on else 'off'}"

    def run(self, scene: Scene) -> SensorsSwitched:
        unit = acting.vehicle_with(scene, self.unit, "sensors")
        if unit.turn.actions_taken or unit.turn.moved:
            scene.tell(Reminder("Active sensors are switched as a round opens, and this unit has already been active."))
        return SensorsSwitched(scene.put(unit.but(active_sensors=self.on)), self.on)
