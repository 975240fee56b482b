"""Heavy Gear's skills and weapons in one cell each: "Small Arms 2 (rifles), Dodge 1", "LAC (ammo 12), grenade".

A name with commas or brackets of its own would be misread, so a cell can also hold the exact list, as JSON.
"""

import json
import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from pydantic import ValidationError

from rules.core.model import FrozenModel
from rules.core.refusals import Refusal, all_faults, expectation
from rules.core.text import MAX_NAME, comma_separated, fold, fold_name, suggestion
from rules.engine.fields import shown
from rules.heavy_gear.models.character import MAX_SKILLS, Character
from rules.heavy_gear.models.fighter import MAX_WEAPONS, Fighter, Weapon
from rules.heavy_gear.models.skill import KNOWN_SKILLS, Skill, listed_skill
from rules.heavy_gear.models.stock import STOCK
from rules.heavy_gear.units.adding import armor_values, armoury, blank_weapon, stock_weapon
from rules.heavy_gear.units.skills import learn, learn_all
from rules.roster.columns import BadValue, differences, filled
from rules.roster.rows import Record, Value, brief

F = TypeVar("F", bound=Fighter)
M = TypeVar("M", bound=FrozenModel)

LONGEST_ITEM = 500
_ITEM = re.compile(r"(?:[^,;(]|\([^)]*+\)?)++")
_VALUES = "|".join(name.replace("_", "[ _-]") for name in Weapon.model_fields)
_VALUE = re.compile(rf"({_VALUES})(?![a-z])[ :=]*(.*)", re.IGNORECASE)
_WEAPON = re.compile(r"(?P<name>[^()]*+)(?:\((?P<values>[^()]*+)\))?")


def read_columns(fighter: Fighter, values: dict[str, str]) -> tuple[Fighter, list[str]]:
    """The fighter with a roster's skills and weapons, which are taken out of `values`, and any remarks."""
    remarks: list[str] = []
    column = "skills"
    try:
        if isinstance(fighter, Character) and column in values:
            fighter, remarks = with_skills(fighter, values.pop(column))
        column = "weapons"
        if column in values:
            fighter = with_weapons(fighter, values.pop(column))
    except Refusal as refusal:
        raise BadValue(column, str(refusal)) from None
    if isinstance(fighter, Character) and (armor := stock_armor(values.get("armor", ""))):
        del values["armor"]
        values.update(armor | values)
    return fighter, remarks


def with_skills(character: Character, text: str) -> tuple[Character, list[str]]:
    """A typed list adds to the skills that the character has, and an exact one takes their place."""
    if (exact := _exact(text, Skill, MAX_SKILLS)) is None:
        return learn_all(character, ", ".join(_items(text, MAX_SKILLS)))
    character, remarks = character.but(skills=()), []
    for skill in exact:
        character, remark = learn(
            character, skill.name, skill.level, skill.attribute, skill.specializations, complex=skill.complex
        )
        remarks += [remark] if remark else []
    return character, remarks


def with_weapons(fighter: F, text: str) -> F:
    weapons = _exact(text, Weapon, MAX_WEAPONS)
    if weapons is None:
        weapons = []
        with all_faults() as attempt:
            for item in _items(text, MAX_WEAPONS):
                with attempt():
                    weapons.append(_weapon(fighter, item))
    names = [fold_name(weapon.name) for weapon in weapons]
    if twice := [weapon.name for weapon, name in zip(weapons, names, strict=True) if names.count(name) > 1]:
        raise Refusal(f"{twice[0]} is there twice. Give the second its own name and values, or double the capacity.")
    return fighter.but(weapons=tuple(weapons))


def stock_armor(typed: str) -> dict[str, str]:
    """The columns that a name such as "light flak vest" stands for, or none."""
    known = {fold_name(name) for name in STOCK["armor"]}
    is_stock = all(fold(name) in known for name in comma_separated(typed))
    return {column: str(value) for column, value in armor_values(typed).items()} if is_stock else {}


def write_columns(fighter: Fighter, base: Fighter) -> Record:
    """The cells that turn the base's skills and weapons into the fighter's."""
    record: Record = {}
    if isinstance(fighter, Character) and isinstance(base, Character) and (fighter.skills or base.skills):
        typed = ", ".join(map(_skill_text, fighter.skills))
        record["skills"] = _plainest(fighter.skills, typed, lambda text: with_skills(base, text)[0].skills)
    if fighter.weapons or base.weapons:
        typed = ", ".join(_weapon_text(fighter, weapon) for weapon in fighter.weapons)
        record["weapons"] = _plainest(fighter.weapons, typed, lambda text: with_weapons(base, text).weapons)
    return record


def _plainest(items: Sequence[FrozenModel], typed: str, read: Callable[[str], Sequence[FrozenModel]]) -> Value:
    try:
        if read(typed or "none") == items:
            return typed or "none"
    except Refusal:
        pass
    return [item.model_dump(mode="json", exclude_defaults=True) for item in items]


def _items(text: str, most: int) -> list[str]:
    items = [item for item in map(str.strip, _ITEM.findall(text)) if item]
    _require_short(items, most)
    return items


def _require_short(items: Sequence[str], most: int) -> None:
    if len(items) > most:
        raise Refusal(f"It must list {most} at most.")
    if long := [item for item in items if len(item) > LONGEST_ITEM]:
        raise Refusal(f"{brief(long[0])} must be at most {LONGEST_ITEM} characters.")


def _exact(text: str, kind: type[M], most: int) -> list[M] | None:
    if text.lower() == "none":
        return []
    if not text.startswith("["):
        return None
    try:
        items = json.loads(text)
        _require_short([json.dumps(item, ensure_ascii=False) for item in items], most)
        return [kind.model_validate(item) for item in items]
    except ValidationError as error:
        field = " ".join(map(str, error.errors()[0]["loc"])) or "item"
        problem = "left out" if error.errors()[0]["type"] == "extra_forbidden" else expectation(error)
        raise Refusal(f"Each {kind.__name__.lower()}'s {brief(field)} must be {problem}.") from None
    except (ValueError, RecursionError):
        raise Refusal("A list that begins with [ must be JSON.") from None


def _skill_text(skill: Skill) -> str:
    attribute = "" if KNOWN_SKILLS.get(listed_skill(skill.name) or "") == skill.attribute else f" {skill.attribute}"
    special = f" ({', '.join(skill.specializations)})" if skill.specializations else ""
    return f"{skill.name}{'*' if skill.complex else ''} {skill.level}{attribute}{special}"


def _blank(fighter: Fighter, like: Weapon) -> Weapon:
    return blank_weapon(fighter, like.name, ranged=bool(like.range), skill=like.skill)


def _weapon(fighter: Fighter, item: str) -> Weapon:
    found = _WEAPON.fullmatch(item)
    name = found["name"].strip() if found else ""
    if not found or not fold(name) or len(name) > MAX_NAME:
        raise Refusal(f"I can't read {brief(item)}. Give a name of up to {MAX_NAME} characters, as in “LAC (ammo 12)”.")
    values = dict(map(_value, comma_separated(found["values"] or "")))
    stock = stock_weapon(fighter, name, own_dm="dm" in values)
    if not stock and "dm" not in values:
        hint = suggestion(name, armoury(fighter))
        raise Refusal(f"{name} is no stock weapon.{hint} A new one needs values, as in “{name} (dm 12, range 3)”.")
    try:
        base = stock or _blank(fighter, filled(Weapon(name=name, dm=0), values, "weapon"))
        return filled(base, {"ammo": "none"} | values, "weapon")  # it comes full unless its ammo is given
    except BadValue as bad:
        raise Refusal(f"{name}'s {brief(bad.column)}: {bad}") from None


def _value(text: str) -> tuple[str, str]:
    """Read "dm 12", "dm=12" or, for a yes, "guided"."""
    found = _VALUE.fullmatch(text)
    return (fold_name(found[1]), found[2] or "yes") if found else (fold(text), text)


def _weapon_text(fighter: Fighter, weapon: Weapon) -> str:
    namesake = stock_weapon(fighter, weapon.name)
    stock = stock_weapon(fighter, weapon.name, own_dm=not namesake or namesake.dm != weapon.dm)
    base = (stock or _blank(fighter, weapon)).but(name=weapon.name, ammo=weapon.capacity)
    values = ({} if stock else {"dm": weapon.dm}) | differences(weapon, base)
    told = ", ".join(name if value is True else f"{name} {shown(value)}" for name, value in values.items())
    return f"{weapon.name} ({told})" if told else weapon.name
