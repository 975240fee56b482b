"""/detect and /sensors."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name
from rules.engine import names
from rules.engine.action import Action
from rules.engine.names import NoSuchPiece
from rules.engine.permissions import controls, require_control, sees
from rules.engine.scene import Assumed, Reminder, Scene
from rules.heavy_gear.combat import indirect
from rules.heavy_gear.models.battlefield import Sighting
from rules.heavy_gear.models.character import INFORMATION_WARFARE
from rules.heavy_gear.models.fighter import Fighter, Obscurement
from rules.heavy_gear.models.vehicle import Arc, Vehicle
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.sensors import visibility
from rules.heavy_gear.sensors.visibility import Look
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import acting, crew
from rules.heavy_gear.units.checks import Staked, check, require_stake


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
class Uncovered:
    """One hidden piece has found another. The table must hear of it, but not from whom."""


@dataclass(frozen=True)
class SweptInVain:
    """A sweep for a hidden piece, told without anything that would give the piece away."""

    unit: Fighter
    faces: tuple[int, ...]


@dataclass(frozen=True)
class SensorsSwitched:
    unit: Vehicle
    on: bool


class Detect(Staked, tag="Detect"):
    target: str
    range: Annotated[int, Field(ge=0, le=9999)] | None = None
    unit: str | None = None
    obscurement: Obscurement | None = None
    arc: Arc = "front"
    sweep: bool = False

    @property
    def command(self) -> str:
        return "detect"

    def run(self, scene: Scene) -> Detected | Uncovered | SweptInVain:
        unit = self._unit(scene)
        sequence.open_combat(scene)
        self._require_means(scene, unit, self.range)  # before the target, whose being there is perhaps a secret
        target = self._hidden_target(scene, unit) or self._target(scene, unit)
        if not (target.hidden and controls(scene.table, scene.actor.id, target)):
            require_control(scene, unit)
        hexes = self._hexes(scene, unit, target)
        self._require_means(scene, unit, hexes)
        looks = visibility.looks(scene.table, unit, target, hexes, self._obscurement(target), self.arc)
        if self.sweep:
            scene.overlook(target)  # a sweep is an action, in everybody's sight
            looks.append(self._sweep(scene, acting.require_system(unit, "sensors"), target))
        detected = Detected(scene.latest(unit), target, hexes, tuple(looks))
        if target.hidden and not detected.found and (rolled := self.sweep and looks[-1].check):
            return SweptInVain(detected.unit, rolled.faces)
        if self.range is not None:
            ranges.remember(scene, unit, target, hexes * ranges.HEX)
        speeds.assume_speeds(scene, target)
        if detected.found:
            self._record(scene, detected)
        if detected.found and target.hidden and detected.unit.hidden:
            scene.overlook(unit)
            return Uncovered()
        return detected

    def _unit(self, scene: Scene) -> Fighter:
        """A hidden piece's owner may name an enemy's unit, to find out whether it has been seen."""
        if not self.unit:
            return acting.fighter(scene, None, "unit", lambda piece: isinstance(piece, Vehicle))
        unit = acting.named(scene, self.unit, "unit")
        crew.require_able(scene.table, unit)
        if controls(scene.table, scene.actor.id, unit):
            names.remember(scene, unit)
        return unit

    def _hidden_target(self, scene: Scene, unit: Fighter) -> Fighter | None:
        """A piece hidden from the actor can be sought by its exact name, as on a marker, at a stated range.

        Unless an action is spent on a sweep, one that stays hidden is the same as one that isn't there.
        """
        table = scene.table
        unseen = (piece for piece in crew.units(table) if not sees(table, scene.actor.id, piece))
        piece = next((piece for piece in unseen if fold_name(piece.name) == fold_name(self.target)), None)
        if piece is None or self.range is None or not controls(table, scene.actor.id, unit):
            return None
        looks = visibility.looks(table, unit, piece, self.range, self._obscurement(piece), self.arc)
        return piece if self.sweep or any(look.detected for look in looks) else None

    def _target(self, scene: Scene, unit: Fighter) -> Fighter:
        try:
            return acting.foe(scene, self.target, unit)
        except NoSuchPiece as missing:
            way_out = "A hidden piece takes its exact name and a range, and perhaps sweep:True."
            raise Refusal(f"{unit.name} finds nothing called “{self.target}”.{missing.near} {way_out}") from None

    def _obscurement(self, target: Fighter) -> int:
        return target.obscurement if self.obscurement is None else self.obscurement

    def _hexes(self, scene: Scene, unit: Fighter, target: Fighter) -> int:
        if self.range is not None:
            return self.range
        known = ranges.between(scene.table, unit, target)
        hexes: int = ranges.hexes(known) if isinstance(known, int) else visibility.DETECTION["clear_hexes"]
        scene.tell(Assumed(counted(hexes, "hex", "hexes") + (" as before" if isinstance(known, int) else "")))
        return hexes

    def _require_means(self, scene: Scene, unit: Fighter, hexes: int | None) -> None:
        if not self.sweep:
            if any(self.stake):
                raise Refusal("Only a sweep rolls dice. Add sweep:True, or leave the chips and points out.")
            return
        require_control(scene, unit)
        sweeper = acting.require_system(unit, "sensors")
        if not visibility.in_sensor_range(sweeper, hexes or 0):
            raise Refusal(f"{unit.name}'s sensors reach {sweeper.sensor_range} km, which is short of that. Close in.")
        acting.require_action(sweeper)
        require_stake(scene, sweeper, crew.skill(scene.table, sweeper, INFORMATION_WARFARE), self.stake)

    def _sweep(self, scene: Scene, sweeper: Vehicle, target: Fighter) -> Look:
        with acting.action(scene, sweeper) as sweeper:
            attempt = visibility.sweep_attempt(scene.table, sweeper, target)
            rolled = check(scene, "sweep", sweeper, attempt, self.stake)
        return visibility.swept(scene.table, sweeper, target, self._obscurement(target), rolled)

    def _record(self, scene: Scene, detected: Detected) -> None:
        """The best of a round's looks stands."""
        crew.reveal(scene, detected.target)
        earlier = indirect.sighting(scene.table, detected.unit, detected.target)
        by_active = any(look.detected and look.way in ("active", "sweep") for look in detected.looks)
        seen = Sighting(
            spotter=detected.unit.id,
            target=detected.target.id,
            value=max(earlier.value if earlier else 0, *(look.detection for look in detected.looks)),
            obscurement=earlier.obscurement if earlier and self.obscurement is None else self.obscurement,
            active=by_active or bool(earlier and earlier.active),
        )
        others = (other for other in scene.table.battlefield.sightings if other != earlier)
        scene.change_battlefield(sightings=(*others, seen))


class SwitchSensors(Action, tag="SwitchSensors"):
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
