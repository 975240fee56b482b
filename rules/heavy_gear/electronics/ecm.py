"""/ecm and /eccm: switching, boosting and maintaining."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from rules.core.refusals import Refusal
from rules.dice.silhouette import Check
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.character import INFORMATION_WARFARE
from rules.heavy_gear.models.vehicle import JAMMERS, Emission, Jammer, Vehicle
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import acting, crew
from rules.heavy_gear.units.checks import Staked, check, require_stake
from rules.heavy_gear.units.crew import Attempt

Move = Literal["on", "off", "boost", "maintain"]

# How a system's rating enters its roll, under each text.
_WITH_RATING: dict[str, Callable[[Attempt, int], Attempt]] = {
    "addenda": lambda skill, rating: skill.plus((rating, "rating")),
    "tactical": lambda skill, rating: replace(skill, rating_dice=rating),
}


@dataclass(frozen=True)
class Jamming:
    unit: Vehicle
    jammer: Jammer
    move: Move
    value: int
    check: Check | None = None


@dataclass(frozen=True)
class BoostFaded:
    unit: Vehicle
    jammer: Jammer
    was: int
    now: int | None  # None when only the automated value, or nothing, is left


class Jam(Staked, tag="Jam"):
    jammer: Jammer
    move: Move
    unit: str | None = None

    @property
    def command(self) -> str:
        return f"{self.jammer} {self.move}"

    def run(self, scene: Scene) -> Jamming:
        unit = acting.vehicle_with(scene, self.unit, self.jammer)
        rolled = None
        match self.move:
            case "on":
                scene.put(unit.emitting(self.jammer, unit.emission(self.jammer).but(on=True)))
            case "off":
                scene.put(unit.emitting(self.jammer, Emission()))
            case "boost":
                rolled = self._boost(scene, unit)
            case "maintain":
                self._maintain(scene, unit)
        unit = scene.latest(unit)
        passive = spectrum.passive(scene.table, unit, self.jammer) if self.move == "on" else None
        value = spectrum.value(scene.table, unit, self.jammer) if passive is None else passive
        return Jamming(unit, self.jammer, self.move, value or 0, rolled)

    def _boost(self, scene: Scene, unit: Vehicle) -> Check:
        sequence.open_combat(scene)
        require_stake(scene, unit, self._attempt(scene.table, unit), self.stake)
        with acting.action(scene, unit) as unit:
            rolled = check(scene, "skill", unit, self._attempt(scene.table, unit), self.stake)
            old = unit.emission(self.jammer)
            best = max(rolled.total, (old.boost or 0) if old.kept_up else 0)  # of this round's tries
            on = old.on or scene.table.settings.ecm == "addenda"
            scene.put(scene.latest(unit).emitting(self.jammer, Emission(on=on, boost=best, kept_up=True)))
        return rolled

    def _maintain(self, scene: Scene, unit: Vehicle) -> None:
        emission = unit.emission(self.jammer)
        if scene.table.settings.ecm == "tactical":
            raise Refusal(f"Under the tactical rules it is rolled anew each round. Use /{self.jammer} boost.")
        if emission.boost is None:
            raise Refusal(f"{unit.name} has no boost to maintain. Roll one with /{self.jammer} boost.")
        if emission.kept_up:
            raise Refusal(f"{unit.name}'s boost is safe for this round already. Maintain it in the next.")
        with acting.action(scene, unit) as unit:
            scene.put(unit.emitting(self.jammer, emission.but(kept_up=True)))

    def _attempt(self, table: Table, unit: Vehicle) -> Attempt:
        specialties = ["ECM", "Jamming" if self.jammer == "ecm" else "ECCM"]
        skill = crew.skill(table, unit, INFORMATION_WARFARE, specialties)
        return _WITH_RATING[table.settings.ecm](skill, unit.rating(self.jammer) or 0).plus(
            *sequence.multi_action_penalty(unit)
        )


def fade(scene: Scene) -> None:
    """At a round's end a boost that was left alone drops by 1. Under the tactical rules every boost lapses."""
    for unit, jammer in product(scene.table.every(Vehicle), JAMMERS):
        was = unit.emission(jammer)
        if was.boost is None:
            continue
        left = was.boost if was.kept_up else was.boost - 1
        lapses = scene.table.settings.ecm == "tactical" or left <= spectrum.automated(scene.table, unit, jammer)
        now = Emission(on=was.on, boost=None if lapses else left)
        scene.put(scene.latest(unit).emitting(jammer, now))
        if now.boost != was.boost and not unit.hidden:
            scene.tell(BoostFaded(unit, jammer, was.boost, now.boost))
