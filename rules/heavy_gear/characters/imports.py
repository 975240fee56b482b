"""Characters as two other tools save them: the Heavy Gear Character Builder, and Foundry VTT's hg2e system.

Each becomes the columns of a roster's row. Derived traits are never read.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

from rules.core.piece import MAX_NOTES
from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, clean, comma_separated, fold, fold_name, listed
from rules.heavy_gear.models import stock
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import MAX_WEAPONS, Weapon
from rules.heavy_gear.models.skill import ATTRIBUTES, KNOWN_SKILLS, MAX_SKILL_NAME, listed_skill, skill_key
from rules.heavy_gear.units import skills
from rules.heavy_gear.units.adding import blank_weapon, stock_weapon
from rules.roster.rows import brief

_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")
_NOBODY = Character(name="nobody")
_ABOUT = ("profession", "rank", "nationality", "unit", "description")


class _Fields:
    """A JSON object whose keys may be in any case, and whose numbers may be text. Anything else is an empty one."""

    def __init__(self, value: object) -> None:
        self.raw: Mapping[str, object] = value if isinstance(value, dict) else {}
        self._folded = {_key(name): item for name, item in self.raw.items()}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._folded

    def __getitem__(self, name: str) -> "_Fields":
        return _Fields(self.get(name))

    def get(self, name: str) -> object:
        return self._folded.get(_key(name))

    def text(self, name: str) -> str:
        return _text(self.get(name))

    def number(self, name: str) -> int:
        """The first in its text, as in "x15" or "5/10/20/40", and otherwise 0."""
        found = _NUMBER.search(self.text(name).replace("−", "-"))
        return int(found[0]) if found else 0

    def each(self, name: str) -> list["_Fields"]:
        items = self.get(name)
        return [_Fields(item) for item in items] if isinstance(items, list) else []


def _key(name: str) -> str:
    return fold(name[:100]).replace(" ", "")


def _text(value: object) -> str:
    return clean(str(value))[:MAX_NOTES] if isinstance(value, str | int | float) else ""


def read(document: object) -> tuple[dict[str, str], list[str]] | None:
    """The row, and what was left out. None if it is neither tool's."""
    fields, row = _Fields(document), _Row()
    system = fields["system"] if "system" in fields else fields["data"]
    if "attributes" in system:
        _from_foundry(row, fields, system)
    elif any(name in fields for name in skills.ATTRIBUTE_NAMES):
        _from_builder(row, fields)
    else:
        return None
    return row.finished(fields.text("name"))


def _from_builder(row: "_Row", fields: _Fields) -> None:
    row.values |= {short.lower(): fields.text(name) for name, short in skills.ATTRIBUTE_NAMES.items() if name in fields}
    row.values |= {"experience": fields.text("experience"), "notes": _notes(fields, _ABOUT)}
    for skill in fields.each("skills"):
        is_complex = fold(skill.text("isComplex")) in ("true", "yes", "1")
        row.learn(skill.text("name"), skill.text("level"), skill.text("attribute"), (), is_complex=is_complex)
    for item in fields.each("equipment"):
        kind = fold(item.text("type"))
        if kind == "weapon":
            row.arm(item)
        elif kind in ("armor", "armour", "helmet"):
            row.wear(item.text("name"), item.number("armor"), helmet=kind == "helmet")
        else:
            row.leave_out(item.text("name"))


def _from_foundry(row: "_Row", fields: _Fields, system: _Fields) -> None:
    attributes, state, about = system["attributes"], system["physical_status"], system["personal_info"]
    row.values |= {name.lower(): attributes[name].text("value") or attributes.text(name) for name in ATTRIBUTES}
    row.values |= {f"wounds {kind}": state[f"{kind}_wound"].text("amount") for kind in ("flesh", "deep")}
    row.values["notes"] = _notes(about, about.raw)
    for key in system["skills"].raw:
        skill, name = system["skills"][key], re.sub("(?<=[a-z])(?=[A-Z])", " ", key[:1].upper() + key[1:])
        given = skill.get("specializations")
        several = given.values() if isinstance(given, dict) else given if isinstance(given, list) else [given]
        special = [part for each in several for part in comma_separated(_text(each) or _Fields(each).text("name"))]
        row.learn(name, skill.text("level"), skill.text("attribute"), special)
    for item in fields.each("items"):
        if stock_weapon(_NOBODY, item.text("name")):
            row.arm(_Fields({"name": item.text("name")}))
        else:
            row.leave_out(item.text("name"))


def _notes(fields: _Fields, names: Iterable[str]) -> str:
    facts = ((name.replace("_", " ").capitalize(), fields.text(name) or fields[name].text("value")) for name in names)
    return "; ".join(f"{name}: {value}" for name, value in facts if value not in ("", "0"))


class _Row:
    """A roster's row, as it is gathered."""

    def __init__(self) -> None:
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
        learned = {"name": name, "level": level, "attribute": given or usual, "complex": is_complex}
        return self._skills.append(learned | {"specializations": [each[:MAX_NAME] for each in special[:5]]})

    def arm(self, item: _Fields) -> None:
        name, damage, radius = item.text("name")[:MAX_NAME].strip(), item.number("damage"), item.number("radius")
        weapon = stock_weapon(_NOBODY, name)
        if not fold(name) or not (weapon or damage) or len(self._weapons) == MAX_WEAPONS:
            return self.leave_out(name)
        thrown = radius > 0 and fold(name).endswith("grenade")
        if thrown or (weapon and weapon.radius):
            grenade = weapon or stock.personal_weapons()["fragmentation grenade"].but(name=name)
            values = {"dm": damage or grenade.dm, "radius": radius or grenade.radius}
            weapon = _valued(grenade, values | {"capacity": item.number("quantity") or 1})
        elif damage:
            reach = item.number("range")
            values = {
                "dm": damage,
                "range": reach,
                "accuracy": item.number("accuracy"),
                "rof": item.number("rateOfFire"),
            }
            base = weapon or blank_weapon(_NOBODY, name, ranged=reach > 0, skill="")
            weapon = _valued(base, {**values, "capacity": item.number("ammoMax") or None})
        assert weapon is not None
        if self._weapons.setdefault(fold_name(weapon.name), weapon) is not weapon:
            self.leave_out(f"a second {name}")
        return None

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


def _valued(weapon: Weapon, values: Mapping[str, object]) -> Weapon:
    try:
        return Weapon.checked(**{**weapon.model_dump(), **values, "ammo": None})
    except Refusal as refusal:
        raise Refusal(f"{weapon.name}: {refusal}") from None
