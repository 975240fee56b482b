"""The rule of direct fire, as one function that orders, odds, menus and the computer all call."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.core.text import listed, pick, signed
from rules.dice.ladder import LADDER
from rules.engine.view import TableView
from rules.stargrunt.combat.contest import Contest, quality_die
from rules.stargrunt.combat.odds import AttackOdds, of_attack, of_beating
from rules.stargrunt.models.battery import MISSILE, Battery, bands, impact
from rules.stargrunt.models.dice import Die, Hit
from rules.stargrunt.models.unit import TABLES, Cover, Facing, Unit
from rules.stargrunt.turn.acting import Effort

DECOY = Die("decoy", "", 8)
MISSILE_IMPACT = 12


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

    def is_estimate(self, view: TableView) -> bool:
        """Whether its odds rest on ECM and decoys that the view only assumes."""
        return self.battery.is_guided and not view.reads(self.target)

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
        against = _range_die(line.inches, battery.band, line, travelling=target.travelling)
    contest = Contest((quality_die(shooter), *battery.dice), against)
    return Shot(shooter, target, line, battery, contest, target.hit_by(battery.impact, line.cover, line.facing))


def bring_to_bear(shooter: Unit, target: Unit, inches: float, typed: str | None) -> Battery:
    """The weapon named, or else the first that fits."""
    if not (armament := shooter.armament):
        raise Refusal(f"{shooter.name} is unarmed. Arm it with /edit field:weapon.")
    name = pick(typed, armament, f"weapon of {shooter.name}'s") if typed else None
    if name == MISSILE or (not name and shooter.prefers_missile(target)):
        return _missile(shooter, target)
    return shooter.gun(name, target, inches)


def _missile(unit: Unit, target: Unit) -> Battery:
    if target.jamming is None:
        raise Refusal(f"A guided missile needs a vehicle to lock on to, and {target.name} is infantry.")
    if unit.missiles_left == 0:
        raise Refusal(f"{unit.name} has fired all its missiles. Name another weapon.")
    missile = TABLES["missiles"][unit.missile]
    guidance = Die("guidance", f"{unit.guidance} guidance", TABLES["systems"][unit.guidance])
    blow = impact(MISSILE_IMPACT, missile["class"], missile["multiple"])
    return Battery(f"{unit.missile} missile", (MISSILE,), (guidance,), blow, 0)


def _range_die(inches: float, band: int, line: Line, *, travelling: bool) -> Die:
    away = bands(inches, band)
    die = (
        Die("range", "range", LADDER[0])
        .shifted(away - 1, f"for {away} bands of {band}″")
        .shifted(TABLES["cover"][line.cover], f"{line.cover} cover")
        .shifted(+1, "in position", when=line.dug_in)
        .shifted(-1, "travelling", when=travelling)
    )
    if die.overflow > 0:
        why = listed(f"{signed(steps)} {reason}" for steps, reason in die.shifts)
        reach = (away - die.overflow) * band
        raise Refusal(f"That fire would have no effect: {why} takes the range die past d12. Get within {reach}″.")
    return die
