"""/tag: marking a target with a designator, for guided weapons."""

from dataclasses import dataclass

from rules.dice.silhouette import Check, Modifier, net, nonzero
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.electronics import comms, spectrum
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import acting
from rules.heavy_gear.units.checks import Staked, check, require_stake
from rules.heavy_gear.units.crew import Attempt

THRESHOLD = 5


@dataclass(frozen=True)
class Tagging:
    unit: Vehicle
    target: Fighter
    check: Check
    difficulty: tuple[Modifier, ...]

    @property
    def threshold(self) -> int:
        return THRESHOLD + net(self.difficulty)

    @property
    def tagged(self) -> bool:
        return self.check.total > self.threshold


class Tag(Staked, tag="Tag"):
    target: str
    unit: str | None = None

    @property
    def command(self) -> str:
        return "tag"

    def run(self, scene: Scene) -> Tagging:
        unit = acting.vehicle_with(scene, self.unit, "designator")
        target = acting.foe(scene, self.target, unit)
        sequence.open_combat(scene)
        speeds.assume_speeds(scene, unit, target)
        require_stake(scene, unit, _attempt(scene.table, unit), self.stake)
        with acting.action(scene, unit) as unit:
            rolled = check(scene, "skill", unit, _attempt(scene.table, unit), self.stake)
        ecm = spectrum.interference(scene.table, unit.side).ecm or 0
        difficulty = nonzero(speeds.defending(target), (ecm, "ECM"))
        tagging = Tagging(unit, target, rolled, difficulty)
        if tagging.tagged and unit.side not in target.turn.tagged_by:
            scene.put(scene.latest(target).this_turn(tagged_by=(*target.turn.tagged_by, unit.side)))
        return tagging


def _attempt(table: Table, unit: Vehicle) -> Attempt:
    designator = (unit.rating("designator") or 0, "designator")
    return comms.attempt(table, unit).plus(designator, speeds.attacking(unit), *sequence.multi_action_penalty(unit))
