"""Characters as two other tools save them: the Heavy Gear Character Builder, and Foundry VTT's hg2e system.

Each becomes the columns of a roster's row. Derived traits are never read.
"""

import json
import re
from collections.abc import Iterable, Sequence

from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, comma_separated, fold, fold_name, listed
from rules.engine.pieces import synonyms
from rules.heavy_gear.characters import foreign_weapons
from rules.heavy_gear.characters.foreign_weapons import Listing
from rules.heavy_gear.characters.json_fields import Fields, text_of
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import MAX_WEAPONS, Weapon
from rules.heavy_gear.models.skill import ATTRIBUTES, KNOWN_SKILLS, MAX_SKILL_NAME, Skill, listed_skill, skill_key
from rules.heavy_gear.units import skills
from rules.roster.rows import brief

_ABOUT = ("profession", "rank", "nationality", "unit", "description")
# Each tool's keys for a weapon's numbers, in the order of a Listing's.
_FOUNDRY_WEAPON = ("damage_multiplier", "range_short", "accuracy", "rate_of_fire")
_BUILDER_WEAPON = ("damage", "range", "accuracy", "rateOfFire", "ammoMax", "radius", "minimumRange", "quantity")


def read(rules: HeavyGearRules, document: object) -> tuple[dict[str, str], list[str]] | None:
    """The row, and what was left out. None if it is neither tool's."""
    fields, row = Fields(document), _Row(rules)
    system = fields["system"] if "system" in fields else fields["data"]
    if "attributes" in system:
        _from_foundry(row, fields, system)
    elif any(name in fields for name in skills.ATTRIBUTE_NAMES):
        _from_builder(row, fields)
    else:
        return None
    return row.finished(fields.text("name"))


def _from_builder(row: "_Row", fields: Fields) -> None:
    row.values |= {short.lower(): fields.text(name) for name, short in skills.ATTRIBUTE_NAMES.items() if name in fields}
    row.values |= {"experience": fields.text("experience"), "notes": _notes(fields, _ABOUT)}
    for skill in fields.each("skills"):
        is_complex = fold(skill.text("isComplex")) in ("true", "yes", "1")
        row.learn(skill.text("name"), skill.text("level"), skill.text("attribute"), (), is_complex=is_complex)
    armed_damage = _armed_damage(fields)
    for item in fields.each("equipment"):
        kind = fold(item.text("type"))
        if kind == "weapon":
            is_bonus = "+" in item.text("damage")  # as in "AD+7"
            values = (item.number(key) for key in _BUILDER_WEAPON)
            row.arm(Listing(item.text("name"), 0 if is_bonus else armed_damage, *values))
        elif kind in ("armor", "armour", "helmet"):
            row.wear(item.text("name"), item.number("armor"), helmet=kind == "helmet")
        else:
            row.leave_out(item.text("name"))


def _from_foundry(row: "_Row", fields: Fields, system: Fields) -> None:
    attributes, state, about = system["attributes"], system["physical_status"], system["personal_info"]
    row.values |= {name.lower(): attributes[name].text("value") or attributes.text(name) for name in ATTRIBUTES}
    row.values |= {f"wounds {kind}": state[f"{kind}_wound"].text("amount") for kind in ("flesh", "deep")}
    row.values["notes"] = "; ".join(filter(None, (_notes(about, about.raw), _notes(system, ["description"]))))
    for key in system["skills"].raw:
        skill, name = system["skills"][key], re.sub("(?<=[a-z])(?=[A-Z])", " ", key[:1].upper() + key[1:])
        given = skill.get("specializations")
        several = given.values() if isinstance(given, dict) else given if isinstance(given, list) else [given]
        special = [part for each in several for part in comma_separated(text_of(each) or Fields(each).text("name"))]
        row.learn(name, skill.text("level"), skill.text("attribute"), special)
    for item in fields.each("items"):
        name, own = item.text("name"), item["system"] if "system" in item else item["data"]
        stocked = row.rules.armor.get(synonyms.meant(name, row.rules.armor) or "")
        if rating := own.number("armor") or stocked:
            row.wear(name, rating, helmet="helmet" in fold(name))
        else:
            row.arm(Listing(name, 0, *(own.number(key) for key in _FOUNDRY_WEAPON)))
    # The sheet has it beside each wound's threshold: the same for all, or added to that threshold.
    flesh, deep = state["flesh_wound"], state["deep_wound"]
    added = deep.number("armor") not in (0, flesh.number("armor"))
    if (rating := flesh.number("armor") - added * flesh.number("score")) > int(row.values.get("armor", 0)):
        row.values["armor"] = str(rating)


def _armed_damage(fields: Fields) -> int:
    """What the Builder's character adds to a melee weapon. A bad value counts as 0, and is refused with its column."""
    melee = (skill.number("level") for skill in fields.each("skills") if skill_key(skill.text("name")) == "melee")
    try:
        skill = Skill.checked(name="Melee", level=max(melee, default=0), attribute="AGI")
        build, fitness = (
            fields.number("build") or fields.number("bld"),
            fields.number("fitness") or fields.number("fit"),
        )
        wielder = Character.checked(name="wielder", bld=build, fit=fitness, skills=[skill])
    except Refusal:
        return 0
    return wielder.melee_damage("Melee")


def _notes(fields: Fields, names: Iterable[str]) -> str:
    facts = ((name.replace("_", " ").capitalize(), fields.text(name) or fields[name].text("value")) for name in names)
    return "; ".join(f"{name}: {value}" for name, value in facts if value not in ("", "0"))


class _Row:
    """A roster's row, as it is gathered."""

    def __init__(self, rules: HeavyGearRules) -> None:
        self.rules = rules
        self.values: dict[str, str] = {}
        self._skills: list[dict[str, object]] = []
        self._weapons: dict[str, Weapon] = {}
        self._left_out: dict[str, None] = {}

    def leave_out(self, name: str) -> None:
        self._left_out[brief(name)] = None

    def learn(self, name: str, level: str, attribute: str, special: Sequence[str], *, is_complex: bool = False) -> None:
        if not name or level in ("", "0", "0.0"):
            return None
        name = re.sub(r"\W*specific\)?$", "", name, flags=re.IGNORECASE)[:MAX_SKILL_NAME] or name
        current, _ = skills.current_name(name)
        usual = KNOWN_SKILLS.get(listed_skill(current) or "") if current else "PER"
        given = None if skill_key(name) in skills.REPLACED else skills.ATTRIBUTE_NAMES.get(fold_name(attribute))
        if not (given or usual):
            return self.leave_out(name)
        learned = {"name": name, "level": level, "attribute": given or usual, "complex": is_complex and not usual}
        return self._skills.append(learned | {"specializations": [each[:MAX_NAME] for each in special[:5]]})

    def arm(self, item: Listing) -> None:
        weapon = foreign_weapons.weapon(self.rules, item) if len(self._weapons) < MAX_WEAPONS else None
        if weapon is None:
            self.leave_out(item.name)
        elif self._weapons.setdefault(fold_name(weapon.name), weapon) is not weapon:
            self.leave_out(f"a second {item.name}")
        elif item.range and not weapon.range:
            self.leave_out(f"throwing the {weapon.name}")

    def wear(self, name: str, rating: int, *, helmet: bool) -> None:
        """Of several, the best is worn."""
        column = "helmet" if helmet else "armor"
        if rating <= int(self.values.get(column, 0)):
            return self.leave_out(name)
        self.values[column] = str(rating)
        if not helmet:
            self.values["coverage"] = "vest" if "vest" in fold(name) else "suit"
        return None

    def finished(self, name: str) -> tuple[dict[str, str], list[str]]:
        learned = sorted(self._skills, key=lambda skill: skill_key(str(skill["name"])) in skills.REPLACED)
        weapons = [weapon.model_dump(mode="json", exclude_defaults=True) for weapon in self._weapons.values()]
        lists = {"skills": json.dumps(learned), "weapons": json.dumps(weapons)}
        remarks = [f"Left out {listed(self._left_out, most=12)}."] if self._left_out else []
        if len(name) > MAX_NAME:
            remarks.append(f"The name is cut to {MAX_NAME} characters.")
        return self.values | lists | {"kind": "character", "name": name[:MAX_NAME] or "Unnamed"}, remarks
