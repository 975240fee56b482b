"""What a unit can bring to bear on a target, and the dice that gives it."""

from dataclasses import dataclass, replace
from math import ceil

from rules.core.refusals import Refusal
from rules.core.text import listed, pick, signed
from rules.dice.ladder import LADDER
from rules.stargrunt.combat.contest import Die
from rules.stargrunt.models.afv import Afv, Mounted
from rules.stargrunt.models.squad import Squad, Support
from rules.stargrunt.models.unit import TABLES, Cover, Unit

MOUNTED = TABLES["mounted"]
MISSILE = "missile"
MISSILE_IMPACT = 12


@dataclass(frozen=True)
class Battery:
    """One weapon, or several that fire as one."""

    name: str
    dice: tuple[Die, ...]  # thrown beside the quality die
    impact: int
    band: int  # inches
    weapon_class: int = 1
    weapons: tuple[str, ...] = ()  # of `armament`
    multiple: int | None = None  # of a missile's impact

    @property
    def is_guided(self) -> bool:
        return self.weapons == (MISSILE,)


def bands(inches: float, band: int) -> int:
    return max(1, ceil(inches / band))


def armament(unit: Unit) -> list[str]:
    """The names that its weapons go by."""
    guns = (
        [unit.small_arms, *unit.gunners.values()]
        if isinstance(unit, Squad)
        else _mounts(unit)
        if isinstance(unit, Afv)
        else ()
    )
    return list(dict.fromkeys([*guns, *([MISSILE] if unit.missile != "none" else ())]))


def fired(weapon: str) -> str:
    """In words that follow "has already"."""
    return f"fired its {weapon}"


def bring_to_bear(shooter: Squad | Afv, target: Unit, inches: float, typed: str | None) -> Battery:
    """The weapon named, or else the first that fits."""
    if not armament(shooter):
        raise Refusal(f"{shooter.name} is unarmed. Arm it with /edit field:weapon.")
    name = pick(typed, armament(shooter), f"weapon of {shooter.name}'s") if typed else None
    launches = isinstance(target, Afv) and (
        target.armor and shooter.missiles_left != 0 if isinstance(shooter, Squad) else not shooter.mounts
    )
    if name == MISSILE or (not name and MISSILE in armament(shooter) and (launches or armament(shooter) == [MISSILE])):
        return _missile(shooter, target)
    if isinstance(shooter, Afv):
        name = name or armament(shooter)[0]
        return replace(_mounted(shooter, target, *_mounts(shooter)[name]), weapons=(name,))
    if name and name != shooter.small_arms:
        return _support(shooter, name)
    if objection := _against_small_arms(shooter, target, inches):
        if name or not shooter.manned:
            raise Refusal(objection)
        return _support(shooter, max(shooter.manned, key=lambda weapon: TABLES["support"][weapon]["impact"]))
    return _small_arms(shooter, [] if name else shooter.manned)


def _against_small_arms(squad: Squad, target: Unit, inches: float) -> str | None:
    reach = TABLES["small_arms"][squad.small_arms].get("bands")
    if not squad.riflemen:
        return f"Only {squad.name}'s gunners are left. Name a support weapon."
    if isinstance(target, Afv) and target.armor:
        return f"Small arms can't hurt {target.name}. That takes a support weapon or an /assault."
    if reach and bands(inches, squad.quality_die) > reach:
        return f"{squad.name}'s {squad.small_arms}s reach only {reach * squad.quality_die}″. Get closer."
    return None


def _small_arms(squad: Squad, support: list[Support]) -> Battery:
    arms = TABLES["small_arms"][squad.small_arms]
    firepower = arms["firepower"] * squad.riflemen
    sides = next((sides for sides in LADDER if sides >= firepower), LADDER[-1])
    rifles = Die("firepower", f"firepower {squad.riflemen} × {arms['firepower']}", sides)
    name = " + ".join([f"{squad.small_arms}s", *support])
    return Battery(
        name,
        (rifles, *map(_support_die, support)),
        arms["impact"],
        squad.quality_die,
        weapons=(squad.small_arms, *support),
    )


def _support(squad: Squad, weapon: str) -> Battery:
    if weapon not in squad.manned:
        raise Refusal(f"{squad.name}'s {weapon} gunner is down. Fire another weapon, or try /squad treat.")
    return Battery(
        weapon, (_support_die(weapon),), TABLES["support"][weapon]["impact"], squad.quality_die, weapons=(weapon,)
    )


def _support_die(weapon: str) -> Die:
    return Die("support", weapon, TABLES["support"][weapon]["die"])


def _mounts(afv: Afv) -> dict[str, tuple[Mounted, int]]:
    twins = afv.weapon == afv.second_weapon
    return {f"{name} {grade}" if twins else name: (name, grade) for name, grade in afv.mounts}


def _mounted(afv: Afv, target: Unit, weapon: Mounted, grade: int) -> Battery:
    name, aim = f"class {grade} {weapon}", (Die("fire control", "fire control", afv.fire_control),)
    if isinstance(target, Afv):
        return Battery(name, aim, MOUNTED["impact"][weapon], MOUNTED["band"] * target.size, grade)
    return Battery(name, aim, MOUNTED["impact_on_infantry"], MOUNTED["band"])


def _missile(unit: Unit, target: Unit) -> Battery:
    if not isinstance(target, Afv):
        raise Refusal(f"A guided missile needs a vehicle to lock on to, and {target.name} is infantry.")
    if unit.missiles_left == 0:
        raise Refusal(f"{unit.name} has fired all its missiles. Name another weapon.")
    missile, guidance = (
        TABLES["missiles"][unit.missile],
        Die("guidance", f"{unit.guidance} guidance", TABLES["systems"][unit.guidance]),
    )
    return Battery(
        f"{unit.missile} missile", (guidance,), MISSILE_IMPACT, 0, missile["class"], (MISSILE,), missile["multiple"]
    )


def range_die(inches: float, band: int, cover: Cover, *, dug_in: bool, travelling: bool = False) -> Die:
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
