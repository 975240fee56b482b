"""From a hit's margin to its damage, and from damage to what it does, for characters and vehicles alike."""

from dataclasses import dataclass

from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier, net
from rules.engine.context import ActionContext
from rules.engine.models.settings import Settings
from rules.engine.permissions import is_public
from rules.heavy_gear.command import leaders
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.kinds.conduct import Impact, conduct
from rules.heavy_gear.models.fighter import Fighter, Location, Weapon
from rules.heavy_gear.state import battlefield

EFFECTS = {
    "miss": "Miss",
    "none": "No damage",
    "flesh": "Flesh Wound",
    "deep": "Deep Wound",
    "death": "Instant Death",
    "light": "Light damage",
    "heavy": "Heavy damage",
    "overkill": "Overkill",
    "losses": "Troopers hit",
    "wiped out": "Wiped out",
}


@dataclass(frozen=True)
class Blow:
    """A hit, with its working."""

    won_by: int
    multiplier: int
    by_vehicle: bool
    on_vehicle: bool
    adjustments: tuple[Modifier, ...] = ()
    cap: int | None = None
    burst_margin: int = 0
    burst_multiplier: int = 0
    frontal: bool = False  # so a vehicle's front armor counts
    scale: int = 10  # a vehicle's damage against a character's; the default is for a stored blow that has none

    @property
    def uncapped(self) -> int:
        return max(0, self.won_by + net(self.adjustments))

    @property
    def margin(self) -> int:
        """Without the burst's bonus."""
        return self.uncapped if self.cap is None else min(self.uncapped, self.cap)

    @property
    def damage(self) -> int:
        damage = (self.margin + self.burst_margin) * (self.multiplier + self.burst_multiplier)
        if self.by_vehicle == self.on_vehicle:
            return damage
        return damage * self.scale if self.by_vehicle else damage // self.scale


def accuracy(settings: Settings, weapon: Weapon, *, by_vehicle: bool) -> tuple[int, int]:
    """The weapon's accuracy, as what it adds to the roll and what it adds to the margin of a hit."""
    after = by_vehicle and settings.accuracy == "after-hit"
    return (0, weapon.accuracy) if after else (weapon.accuracy, 0)


def require_location(target: Fighter, location: Location | None) -> None:
    if location and not target.has_locations:
        raise Refusal(f"{target.name} can't be hit in a chosen place, as dice say where. Leave location out.")


def harm(
    ctx: ActionContext,
    target: Fighter,
    damage: int,
    location: Location,
    push: int | None = None,
    *,
    frontal: bool = False,
    sweeps: bool = False,
) -> Aftermath:
    target = ctx.latest(target)
    led = target.side in battlefield(ctx.table).commands and leaders.leads(ctx.table, target)
    aftermath = conduct(target, ctx.table).suffer(ctx, Impact(damage, location, push, frontal, sweeps))
    heir = leaders.commander(ctx.table, target.side) if led else None
    if heir and is_public(ctx.table, heir.piece) and not leaders.leads(ctx.table, target):
        ctx.tell(leaders.Succession(heir.piece))
    return aftermath


def land(ctx: ActionContext, blow: Blow, weapon: Weapon, target: Fighter, location: Location = "torso") -> Aftermath:
    push = blow.margin if weapon.ballistic else None
    return harm(ctx, target, blow.damage, location, push, frontal=blow.frontal, sweeps=weapon.sweeps)
