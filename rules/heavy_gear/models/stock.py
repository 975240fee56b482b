"""Ready-made characters, Gears and weapons."""

from functools import singledispatch
from typing import Any

from pydantic import TypeAdapter

import data
from rules.core.memo import memoised
from rules.heavy_gear.house_rules.fire import WeaponValues
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import AnyFighter, Fighter, Weapon
from rules.heavy_gear.models.skill import KNOWN_SKILLS, Skill

STOCK = data.load("heavy_gear_stock")
_BY_KIND: TypeAdapter[Fighter] = TypeAdapter(AnyFighter)


@memoised
def personal_weapons(rules: HeavyGearRules) -> dict[str, Weapon]:
    return {name: _weapon(rules, name, traits) for name, traits in STOCK["personal_weapons"].items()}


@memoised
def vehicle_weapons(rules: HeavyGearRules) -> dict[str, Weapon]:
    """By short name and by full name."""
    listed = STOCK["vehicle_weapons"].items()
    weapons = {name: _weapon(rules, name, traits | {"skill": "Gunnery"}) for name, traits in listed}
    return weapons | {full: weapons[short] for full, short in STOCK["weapon_names"].items()}


@singledispatch
def weapons_for(piece: Fighter, rules: HeavyGearRules) -> dict[str, Weapon]:
    """The stock weapons for its kind, by name."""
    return vehicle_weapons(rules) if piece.driven else personal_weapons(rules)


def armor(rules: HeavyGearRules, name: str) -> dict[str, object]:
    """A character's values for wearing that stock armor."""
    covers, value = STOCK["armor"][name], rules.armor[name]
    return {"helmet": value} if covers == "helmet" else {"armor": value, "coverage": covers}


def _weapon(rules: HeavyGearRules, name: str, traits: dict[str, Any]) -> Weapon:
    return weapon_of(name, rules.weapons[name], traits)


def weapon_of(name: str, numbers: WeaponValues, traits: dict[str, Any]) -> Weapon:
    values = numbers.model_dump(exclude_none=True)
    return Weapon(name=name, dm=values.pop("damage"), capacity=values.get("ammo"), **values, **traits)


def profiles(rules: HeavyGearRules) -> list[Fighter]:
    return [
        *(_character(rules, name, values) for name, values in STOCK["characters"].items()),
        *(_vehicle(rules, name, values) for name, values in STOCK["vehicles"].items()),
    ]


def _character(rules: HeavyGearRules, name: str, values: dict[str, Any]) -> Character:
    skills = [Skill(name=s, level=level, attribute=KNOWN_SKILLS[s]) for s, level in values["skills"].items()]
    weapons = [personal_weapons(rules)[weapon] for weapon in values["weapons"]]
    return Character.model_validate(values | {"name": name, "skills": skills, "weapons": weapons})


def _vehicle(rules: HeavyGearRules, name: str, values: dict[str, Any]) -> Fighter:
    weapons: dict[str, Weapon] = {}
    for listed in values["weapons"]:
        weapon = vehicle_weapons(rules)[listed]
        if capacity := values.get("ammunition", {}).get(listed):
            weapon = weapon.but(capacity=capacity, ammo=capacity)
        weapon = weapon.but(arc="turret") if listed in values.get("turret", ()) else weapon
        weapon = weapon.but(name=f"{weapon.name} II") if weapon.name in weapons else weapon
        weapons[weapon.name] = weapon
    values = {key: value for key, value in values.items() if key not in ("ammunition", "turret")}
    return _BY_KIND.validate_python({"kind": "vehicle", **values, "name": name, "weapons": list(weapons.values())})
