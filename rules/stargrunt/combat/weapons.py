"""Which weapon a unit brings to bear on a target, and the range die that opposes it."""

from rules.core.refusals import Refusal
from rules.core.text import listed, pick, signed
from rules.dice.ladder import LADDER
from rules.stargrunt.models.battery import MISSILE, Battery, bands, impact
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.unit import TABLES, Cover, Unit

MISSILE_IMPACT = 12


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


def range_die(inches: float, band: int, cover: Cover, *, dug_in: bool, travelling: bool) -> Die:
    away = bands(inches, band)
    die = (
        Die("range", "range", LADDER[0])
        .shifted(away - 1, f"for {away} bands of {band}″")
        .shifted(TABLES["cover"][cover], f"{cover} cover")
        .shifted(+1, "in position", when=dug_in)
        .shifted(-1, "travelling", when=travelling)
    )
    if die.overflow > 0:
        why = listed(f"{signed(steps)} {reason}" for steps, reason in die.shifts)
        reach = (away - die.overflow) * band
        raise Refusal(f"That fire would have no effect: {why} takes the range die past d12. Get within {reach}″.")
    return die
