"""How a target lies to whoever fires at it: its range, what obscures it, and the side that it shows."""

from typing import NamedTuple

from rules.dice.silhouette import Modifier, net
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.battlefield import Sighting
from rules.heavy_gear.models.fighter import Arc, Fighter
from rules.heavy_gear.movement.ranges import Measure
from rules.heavy_gear.sensors import visibility
from rules.heavy_gear.sensors.lines import Line, TypedLine
from rules.heavy_gear.sensors.watching import Detection


class Aspect(NamedTuple):
    """All that a shot takes from the ground."""

    measure: Measure | None
    arc: Arc
    obscurement: int
    by_sensors: int | None = None  # what active sensors leave of that, if they have the target

    def obscured(self, *, indirect: bool) -> Modifier:
        """Only a weapon that can fire indirectly aims by sensors."""
        if indirect and self.by_sensors is not None:
            return Modifier(-self.by_sensors, "obscurement (active sensors)")
        return Modifier(-self.obscurement, "obscurement")


def aspect(
    rules: HeavyGearRules,
    line: Line | TypedLine,
    target: Fighter,
    seen: Sighting | Detection | None,
    given: int | None = None,
) -> Aspect:
    """`seen` is the firer's detection of the target, or the spotter's. `given` is an obscurement that was typed."""
    if (obscurement := given) is None:
        obscurement = (line.own if seen is None or seen.obscurement is None else seen.obscurement) - line.as_cover
    if not (seen and seen.active):
        return Aspect(line.measure, line.struck_arc, obscurement)
    concealment = net(visibility.active_cover(rules, visibility.signature(target, rules), obscurement))
    return Aspect(line.measure, line.struck_arc, obscurement, max(concealment, min(line.own, obscurement)))
