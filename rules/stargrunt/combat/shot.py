"""The rule of direct fire, as one function that orders, odds, menus and the computer all call."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.stargrunt.combat.contest import Contest, quality_die
from rules.stargrunt.combat.odds import AttackOdds, of_attack, of_beating
from rules.stargrunt.combat.weapons import bring_to_bear, range_die
from rules.stargrunt.models.battery import Battery
from rules.stargrunt.models.dice import Die, Hit
from rules.stargrunt.models.unit import Cover, Facing, Unit
from rules.stargrunt.turn.acting import Effort

DECOY = Die("decoy", "", 8)


class Line(NamedTuple):
    """How a target lies to a shooter."""

    inches: float | None  # a missile needs none
    cover: Cover = "none"
    dug_in: bool = False
    facing: Facing = "front"
    hexes: int | None = None  # on a map


@dataclass(frozen=True)
class Shot:
    """Direct fire, worked out up to the dice."""

    shooter: Unit
    target: Unit
    line: Line
    battery: Battery
    contest: Contest
    hit: Hit

    @property
    def effort(self) -> Effort:
        return Effort(once=tuple(f"fired its {weapon}" for weapon in self.battery.weapons))

    @property
    def lock(self) -> Die | None:
        """The die that a decoy must beat, if the target can try to draw a missile off."""
        return self.battery.dice[0] if self.battery.is_guided and self.target.decoy_ready else None

    @property
    def odds(self) -> AttackOdds:
        attack = of_attack(self.contest, self.hit)
        if self.target.travelling:  # any fire suppresses it
            outcomes = {name.replace("no result", "suppressed"): chance for name, chance in attack.outcomes.items()}
            attack = AttackOdds(outcomes, 1, attack.damage)
        return attack.provided(1 - of_beating(DECOY, self.lock), "decoyed") if self.lock else attack


def shot(shooter: Unit, target: Unit, line: Line, weapon: str | None = None) -> Shot:
    """The fire along that line, which is refused if it could have no effect."""
    battery = bring_to_bear(shooter, target, line.inches or 0, weapon)
    if battery.is_guided and target.jamming:
        against = target.jamming.shifted(+1, "in cover", when=line.cover != "none")
    elif line.inches is None:
        raise Refusal(f"Say how far {target.name} is, with range in inches. Only a map can tell me that.")
    else:
        against = range_die(line.inches, battery.band, line.cover, dug_in=line.dug_in, travelling=target.travelling)
    contest = Contest((quality_die(shooter), *battery.dice), against)
    return Shot(shooter, target, line, battery, contest, target.hit_by(battery.impact, line.cover, line.facing))
