"""The rule of direct fire, as one function that orders, odds, menus and the computer all call."""

from dataclasses import dataclass
from functools import singledispatch
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.core.text import listed, pick, signed
from rules.dice.ladder import LADDER
from rules.engine.pieces import synonyms
from rules.engine.view import TableView
from rules.stargrunt.combat.contest import Contest, quality_die
from rules.stargrunt.combat.odds import AttackOdds, of_attack, of_beating
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.battery import MISSILE, Battery, bands, impact
from rules.stargrunt.models.dice import Die, Hit
from rules.stargrunt.models.unit import Cover, Facing, Unit
from rules.stargrunt.turn.acting import Effort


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
    decoy: Die | None = None  # if the target can try to draw a missile off

    @property
    def effort(self) -> Effort:
        return Effort(once=tuple(f"fired its {weapon}" for weapon in self.battery.weapons))

    @property
    def lock(self) -> Die:
        """The die that a decoy must beat."""
        return self.battery.dice[0]

    def is_estimate(self, view: TableView) -> bool:
        """Whether its odds rest on ECM and decoys that the view only assumes."""
        return self.battery.is_guided and not view.reads(self.target)

    @property
    def odds(self) -> AttackOdds:
        attack = of_attack(self.contest, self.hit)
        if self.target.travelling:  # any fire suppresses it
            outcomes = {name.replace("no result", "suppressed"): chance for name, chance in attack.outcomes.items()}
            attack = AttackOdds(outcomes, 1, attack.damage)
        return attack.provided(1 - of_beating(self.decoy, self.lock), "decoyed") if self.decoy else attack


def shot(
    rules: StargruntRules, shooter: Unit, target: Unit, line: Line, weapon: str | None = None, figure: int | None = None
) -> Shot:
    """The fire along that line, which is refused if it could have no effect."""
    battery = bring_to_bear(rules, shooter, target, line.inches or 0, weapon)
    if battery.is_guided and (jamming := target.jamming(rules)):
        against = jamming.shifted(rules.guided.cover, "in cover", when=line.cover != "none")
    elif line.inches is None:
        raise Refusal(f"Say how far {target.name} is, with range in inches. Only a map can tell me that.")
    else:
        against = _range_die(rules, line.inches, battery.band, line, target)
    contest = Contest((quality_die(rules, shooter), *battery.dice), against)
    hit = target.hit_by(rules, battery.impact, line.cover, line.facing)
    decoy = Die("decoy", "", rules.guided.decoy) if battery.is_guided and target.decoy_ready else None
    return as_fired(shooter, rules, Shot(shooter, target, line, battery, contest, hit, decoy), figure)


@singledispatch
def as_fired(shooter: Unit, rules: StargruntRules, usual: Shot, figure: int | None) -> Shot:
    """The shot as that kind of unit takes it. One that fires in its own way registers a subclass of `Shot`."""
    if figure:
        raise Refusal(f"{shooter.name} can't pick its figure, as a sniper can. Leave that out.")
    return usual


def bring_to_bear(rules: StargruntRules, shooter: Unit, target: Unit, inches: float, typed: str | None) -> Battery:
    """The weapon named, or else the first that fits."""
    if not (armament := shooter.armament):
        raise Refusal(f"{shooter.name} is unarmed. Arm it with /edit field:weapon.")
    name = typed and (synonyms.meant(typed, armament) or pick(typed, armament, f"weapon of {shooter.name}'s"))
    if name == MISSILE or (not name and shooter.prefers_missile(rules, target)):
        return _missile(rules, shooter, target)
    return shooter.gun(rules, name, target, inches)


def _missile(rules: StargruntRules, unit: Unit, target: Unit) -> Battery:
    if target.jamming(rules) is None:
        raise Refusal(f"A guided missile needs a vehicle to lock on to, and {target.name} is infantry.")
    if unit.missiles_left(rules) == 0:
        raise Refusal(f"{unit.name} has fired all its missiles. Name another weapon.")
    missile = rules.missiles[unit.missile]
    guidance = Die("guidance", f"{unit.guidance} guidance", rules.systems[unit.guidance])
    blow = impact(rules.guided.impact, missile.weapon_class, missile.multiple)
    return Battery(f"{unit.missile} missile", (MISSILE,), (guidance,), blow, 0)


def _range_die(rules: StargruntRules, inches: float, band: int, line: Line, target: Unit) -> Die:
    away = bands(inches, band)
    die = (
        Die("range", "range", LADDER[0])
        .shifted(away - 1, f"for {away} bands of {band}″")
        .shifted(rules.cover[line.cover], f"{line.cover} cover")
        .shifted(rules.fire.in_position, "in position", when=line.dug_in)
        .shifted(rules.fire.travelling, "travelling", when=target.travelling)
        .shifted(target.evasion(rules), "small target")
    )
    if die.overflow > 0:
        why = listed(f"{signed(steps)} {reason}" for steps, reason in die.shifts)
        reach = (away - die.overflow) * band
        way_out = f"Get within {reach}″." if reach > 0 else "No range is short enough, so pick another target."
        raise Refusal(f"That fire would have no effect: {why} takes the range die past d12. {way_out}")
    return die
