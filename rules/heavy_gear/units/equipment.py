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
from rules.core.text import MAX_NAME, comma_separated, fold, fold_name, list_items, quantity, suggestion
from rules.engine.pieces.fields import shown
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.character import MAX_SKILLS, Character
from rules.heavy_gear.models.fighter import MAX_WEAPONS, Fighter, Weapon
from rules.heavy_gear.models.skill import KNOWN_SKILLS, Skill, listed_skill
from rules.heavy_gear.units import shorthand
from rules.heavy_gear.units.adding import armoury, blank_weapon, stock_weapon
from rules.heavy_gear.units.skills import is_skill, learn, learn_all, removed_last
from rules.roster.columns import BadValue, blaming, columns, differences, filled, named_value
from rules.roster.rows import Record, Value, brief

F = TypeVar("F", bound=Fighter)
M = TypeVar("M", bound=FrozenModel)

LONGEST_ITEM = 500
_SKILL_ITEM = re.compile(r"(?:[^,;(]|\([^)]*+\)?)++")
_WEAPON = re.compile(r"(?P<name>[^()]*+)(?:\((?P<values>[^()]*+)\))?")
_SHOTS = re.compile(r"[x×]? ?([0-9]{1,4})(?: shots?| rounds?| rds)?", re.IGNORECASE)
_BANDS = re.compile(r"(?:/[0-9]+){3}\b")  # the rest of "2/4/8/16"
_WEAPON_COLUMNS = columns(Weapon(name="weapon", dm=0))
_NUMERALS = ("II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")


def read_columns(rules: HeavyGearRules, fighter: Fighter, values: dict[str, str]) -> tuple[Fighter, list[str]]:
    """The fighter with a roster's skills and weapons, which are taken out of `values`, and any remarks."""
    remarks: list[str] = []
    if isinstance(fighter, Character):
        if "skills" in values:
            with blaming("skills"):
                fighter, remarks = with_skills(fighter, values.pop("skills"))
        for column in removed_last(filter(is_skill, values)):
            with blaming(column):
                if (level := values.pop(column)) != "0" or fighter.learned(column).level:
                    fighter, more = learn_all(fighter, f"{column.capitalize()} {level}")
                    remarks += more
        shorthand.expand_armor(rules, values)
    else:
        shorthand.expand_vehicle(values)
    if "weapons" in values:
        with blaming("weapons"):
            fighter = with_weapons(rules, fighter, values.pop("weapons"))
    return fighter, remarks


def with_skills(character: Character, text: str) -> tuple[Character, list[str]]:
    """A typed list adds to the skills that the character has, and an exact one takes their place."""
    if (exact := _exact(text, Skill, MAX_SKILLS)) is None:
        return learn_all(character, ", ".join(_require_short(_SKILL_ITEM.findall(text), MAX_SKILLS)))
    character, remarks = character.but(skills=()), []
    for skill in exact:
        character, remark = learn(
            character, skill.name, skill.level, skill.attribute, skill.specializations, complex=skill.complex
        )
        remarks += [remark] if remark else []
    return character, remarks


def with_weapons(rules: HeavyGearRules, fighter: F, text: str) -> F:
    weapons = _exact(text, Weapon, MAX_WEAPONS)
    if weapons is None:
        weapons = []
        with all_faults() as attempt:
            for item in _require_short(list_items(text), MAX_WEAPONS):
                with attempt():
                    weapons += _weapons(rules, fighter, item)
        _require_short([weapon.name for weapon in weapons], MAX_WEAPONS)
    return fighter.but(weapons=told_apart(weapons))


def told_apart(weapons: Sequence[Weapon]) -> tuple[Weapon, ...]:
    """A second MRP/18 is "MRP/18 II", as on the stock cards."""
    named: dict[str, Weapon] = {}
    for weapon in weapons:
        names = (weapon.name, *(f"{weapon.name[: MAX_NAME - 5]} {numeral}" for numeral in _NUMERALS))
        name = next(name for name in names if fold_name(name) not in named)
        named[fold_name(name)] = weapon.but(name=name)
    return tuple(named.values())


def write_columns(rules: HeavyGearRules, fighter: Fighter, base: Fighter) -> Record:
    """The cells that turn the base's skills and weapons into the fighter's."""
    record: Record = {}
    if isinstance(fighter, Character) and isinstance(base, Character) and (fighter.skills or base.skills):
        typed = ", ".join(map(_skill_text, fighter.skills))
        record["skills"] = _plainest(fighter.skills, typed, lambda text: with_skills(base, text)[0].skills)
    if fighter.weapons or base.weapons:
        typed = ", ".join(weapon_text(rules, fighter, weapon) for weapon in fighter.weapons)
        record["weapons"] = _plainest(fighter.weapons, typed, lambda text: with_weapons(rules, base, text).weapons)
    return record


def _plainest(items: Sequence[FrozenModel], typed: str, read: Callable[[str], Sequence[FrozenModel]]) -> Value:
    try:
        if read(typed or "none") == items:
            return typed or "none"
    except Refusal:
        pass
    return [item.model_dump(mode="json", exclude_defaults=True) for item in items]


def _require_short(items: Sequence[str], most: int) -> Sequence[str]:
    if len(items) > most:
        raise Refusal(f"It must list {most} at most.")
    if long := [item for item in items if len(item) > LONGEST_ITEM]:
        raise Refusal(f"{brief(long[0])} must be at most {LONGEST_ITEM} characters.")
    return items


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


def _weapons(rules: HeavyGearRules, fighter: Fighter, item: str) -> list[Weapon]:
    """One, or several for "2x MRP/18". A number of grenades is one weapon's capacity, and in a squad its troopers."""
    found = _WEAPON.fullmatch(item)
    name = found["name"].strip() if found else ""
    if not found or not fold(name) or len(name) > MAX_NAME:
        raise Refusal(f"I can't read {brief(item)}. Give a name of up to {MAX_NAME} characters, as in “LAC (ammo 12)”.")
    if coded := stock_weapon(rules, fighter, found["values"] or ""):  # as in "M222 Autocannon (LAC)"
        return [coded]
    values = dict(map(_value, comma_separated(found["values"] or "")))
    number, single = quantity(name)
    if number and not stock_weapon(rules, fighter, name) and (stock := stock_weapon(rules, fighter, single)):
        if fighter.massed:
            return [_weapon(rules, fighter, single, {"troopers": str(number)} | values)]
        if stock.capacity and (stock.radius or not stock.range):
            return [_weapon(rules, fighter, single, {"capacity": str(number)} | values)]
        return [_weapon(rules, fighter, single, values)] * number
    return [_weapon(rules, fighter, name, values)]


def _weapon(rules: HeavyGearRules, fighter: Fighter, name: str, values: dict[str, str]) -> Weapon:
    stock = stock_weapon(rules, fighter, name, values)
    if not stock and "dm" not in values:
        hint = suggestion(name, armoury(rules, fighter))
        raise Refusal(f"{name} is no stock weapon.{hint} A new one needs values, as in “{name} (dm 12, range 3)”.")
    try:
        base = stock or _blank(fighter, filled(Weapon(name=name, dm=0), values, "weapon"))
        return filled(base, {"ammo": "none"} | values, "weapon")  # it comes full unless its ammo is given
    except BadValue as bad:
        raise Refusal(f"{name}'s {brief(bad.column)}: {bad}") from None


def _value(text: str) -> tuple[str, str]:
    """Read "dm 12", "dm=12", "60 shots", an arc such as "turret" or, for a yes, "guided"."""
    if shots := _SHOTS.fullmatch(text):
        return "capacity", shots[1]
    if _WEAPON_COLUMNS["arc"].choice(text):
        return "arc", text
    column, value = named_value(text, _WEAPON_COLUMNS) or (fold(text), text)
    return column, _BANDS.sub("", value) if column == "range" else value or "yes"


def weapon_text(rules: HeavyGearRules, fighter: Fighter, weapon: Weapon) -> str:
    stock = stock_weapon(rules, fighter, weapon.name, ("dm", "range"))
    base = (stock or _blank(fighter, weapon)).but(name=weapon.name)
    values = ({} if stock else {"dm": weapon.dm}) | differences(weapon, base)
    values.pop("ammo", None)
    if weapon.ammo is not None and weapon.ammo != weapon.capacity:
        values["ammo"] = weapon.ammo
    told = ", ".join(name if value is True else f"{name} {shown(value)}" for name, value in values.items())
    return f"{weapon.name} ({told})" if told else weapon.name
