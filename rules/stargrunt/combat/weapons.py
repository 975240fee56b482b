"""What a unit can bring to bear on a target, and the dice that gives it."""

from dataclasses import dataclass
from math import ceil

from rules.core.refusals import Refusal
from rules.core.text import pick
from rules.dice.ladder import LADDER
from rules.stargrunt.combat.contest import Die
from rules.stargrunt.models.afv import Afv, Mounted
from rules.stargrunt.models.squad import Squad, Support
from rules.stargrunt.models.unit import TABLES, Unit

MOUNTED = TABLES["mounted"]


@dataclass(frozen=True)
class Battery:
    """One weapon, or several that fire as one."""

    name: str
    dice: tuple[Die, ...]  # thrown beside the quality die
    impact: int
    band: int  # inches
    weapon_class: int = 1


def bands(inches: float, band: int) -> int:
    return max(1, ceil(inches / band))


def armament(unit: Unit) -> list[str]:
    """The names that its weapons go by."""
    if isinstance(unit, Squad):
        return list(dict.fromkeys([unit.small_arms, *unit.gunners.values()]))
    return list(_mounts(unit)) if isinstance(unit, Afv) else []


def bring_to_bear(shooter: Squad | Afv, target: Unit, inches: float, typed: str | None) -> Battery:
    """The weapon named, or else the first that fits."""
    if not armament(shooter):
        raise Refusal(f"{shooter.name} is unarmed. Arm it with /edit field:weapon.")
    name = pick(typed, armament(shooter), f"weapon of {shooter.name}'s") if typed else None
    if isinstance(shooter, Afv):
        return _mounted(shooter, target, *_mounts(shooter)[name or armament(shooter)[0]])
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
    return Battery(name, (rifles, *map(_support_die, support)), arms["impact"], squad.quality_die)


def _support(squad: Squad, weapon: str) -> Battery:
    if weapon not in squad.manned:
        raise Refusal(f"{squad.name}'s {weapon} gunner is down. Fire another weapon, or try /squad treat.")
    return Battery(weapon, (_support_die(weapon),), TABLES["support"][weapon]["impact"], squad.quality_die)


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
