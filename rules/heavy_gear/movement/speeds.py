"""The speed that counts for a fighter's attacks, on a map or without one."""

from rules.core.memo import memoised
from rules.dice.silhouette import Modifier
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.heavy_gear.ground import ground_under
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import PACE_NAMES
from rules.heavy_gear.models.fighter import Fighter, Pace, SpeedBand
from rules.heavy_gear.units.crew import F


@memoised
def held(table: Table, piece: F, named: SpeedBand | None = None) -> F:
    """The piece once it attacks."""
    return ground_under(table, piece).held(piece, named)


def attack_at(rules: HeavyGearRules, speed: SpeedBand | Pace) -> Modifier:
    if speed in PACE_NAMES:
        pace = "run" if speed == "sprint" else speed
        return Modifier(rules.pace.attack[pace], PACE_NAMES[pace])
    return Modifier(rules.speed_attack[speed], speed)


def attacking(table: Table, piece: Fighter) -> Modifier:
    return attack_at(rules_of(table), ground_under(table, piece).firing_speed(piece))


def at_rest(table: Table, piece: F) -> F:
    """The piece once its turn or the round is over, when the map knows whether it has stood still."""
    return ground_under(table, piece).at_rest(piece)


def note_if_still(ctx: ActionContext, piece: Fighter) -> None:
    if (rested := at_rest(ctx.table, piece)) is not piece:
        ctx.put(rested)
