"""Ready-made characters, Gears and weapons."""

from functools import cache
from typing import Any

import data
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.models.skill import KNOWN_SKILLS, Skill
from rules.heavy_gear.models.vehicle import Vehicle

STOCK = data.load("heavy_gear_stock")


@cache
def personal_weapons() -> dict[str, Weapon]:
    return {name: Weapon(name=name, **values) for name, values in STOCK["personal_weapons"].items()}


@cache
def vehicle_weapons() -> dict[str, Weapon]:
    """By short name and by full name."""
    listed = STOCK["vehicle_weapons"].items()
    weapons = {name: Weapon(name=name, skill="Gunnery", **values) for name, values in listed}
    return weapons | {full: weapons[short] for full, short in STOCK["weapon_names"].items()}


def profiles() -> list[Fighter]:
    return [
        *(_character(name, values) for name, values in STOCK["characters"].items()),
        *(_vehicle(name, values) for name, values in STOCK["vehicles"].items()),
    ]


def _character(name: str, values: dict[str, Any]) -> Character:
    skills = [Skill(name=s, level=level, attribute=KNOWN_SKILLS[s]) for s, level in values["skills"].items()]
    weapons = [personal_weapons()[weapon] for weapon in values["weapons"]]
    return Character.model_validate(values | {"name": name, "skills": skills, "weapons": weapons})


def _vehicle(name: str, values: dict[str, Any]) -> Vehicle:
    weapons: dict[str, Weapon] = {}
    for listed in values["weapons"]:
        weapon = vehicle_weapons()[listed]
        if capacity := values.get("ammunition", {}).get(listed):
            weapon = weapon.but(capacity=capacity, ammo=capacity)
        weapon = weapon.but(name=f"{weapon.name} II") if weapon.name in weapons else weapon
        weapons[weapon.name] = weapon
    values = {key: value for key, value in values.items() if key != "ammunition"}
    return Vehicle.model_validate(values | {"name": name, "weapons": list(weapons.values())})
