"""Turns a weapon that another tool lists into one of ours. Neither tool saves its skill, so its name has to tell."""

import re
from typing import NamedTuple

from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, fold
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models import stock
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Weapon
from rules.heavy_gear.units.adding import stock_weapon

_NOBODY = Character(name="nobody")
# The first that is found in a name gives the skill of a weapon that has a range.
_SKILLS = {
    "Throwing": re.compile(r"\bthrow|javelin|shuriken|grenades?$"),
    "Melee": re.compile(r"knife|dagger|spear|axe\b|hatchet|machete|sword"),
    "Archery": re.compile(r"bow\b"),
    "Heavy Weapons": re.compile(
        r"(?<!sub)(?<!sub )machine ?gun|chain ?gun|mortar|launcher|bazooka|cannon|anti |grenade rifle|sniper laser"
    ),
}


class Listing(NamedTuple):
    """A weapon as another tool has it, with 0 for any number that it doesn't give."""

    name: str
    armed_damage: int  # the wielder's, if a melee weapon's damage includes it
    damage: int
    range: int
    accuracy: int
    rof: int
    capacity: int = 0
    radius: int = 0
    min_range: int = 0
    quantity: int = 0


def weapon(rules: HeavyGearRules, listed: Listing) -> Weapon | None:
    """The weapon with the tool's numbers, or with none the stock one. None if it is neither."""
    name = listed.name[:MAX_NAME].strip()
    stocked = stock_weapon(rules, _NOBODY, name, ("dm", "range") if listed.damage and listed.range else ())
    if not fold(name) or not (stocked or listed.damage):
        return None
    base = stocked or _blank(rules, name, listed)
    values: dict[str, int | None] = {}
    if base.radius:
        values = {"radius": listed.radius or base.radius, "capacity": listed.quantity or 1}
        values |= {"dm": listed.damage or base.dm, "accuracy": listed.accuracy}
    elif listed.damage:
        values = {"accuracy": listed.accuracy, "capacity": listed.capacity or base.capacity}
        if base.skill == "Melee":
            values["dm"] = max(0, listed.damage - listed.armed_damage)
        else:
            values |= {"dm": listed.damage, "range": listed.range or base.range, "rof": listed.rof}
            values |= {"min_range": listed.min_range, "radius": listed.radius if base.skill == "Heavy Weapons" else 0}
    try:
        return Weapon.checked(**base.model_dump() | values | {"ammo": None})
    except Refusal as refusal:
        raise Refusal(f"{base.name}: {refusal}") from None


def _blank(rules: HeavyGearRules, name: str, listed: Listing) -> Weapon:
    named = next((skill for skill, words in _SKILLS.items() if words.search(fold(name))), None)
    if listed.radius and (named == "Throwing" or not listed.range):
        return stock.personal_weapons(rules)["fragmentation grenade"].but(name=name)
    skill = (named or ("Heavy Weapons" if listed.radius else "Small Arms")) if listed.range else "Melee"
    return Weapon(name=name, dm=0, skill=skill, ballistic=skill in ("Small Arms", "Heavy Weapons"))
