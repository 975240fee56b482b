"""Skills by name: what people call them, and those that the addenda removed."""

import re

import data
from rules.core.refusals import Refusal
from rules.core.text import comma_separated, fold_name, matching, suggestion
from rules.engine.checks import NamedRoll
from rules.engine.state import Table
from rules.heavy_gear.models.character import (
    ATTRIBUTES,
    INFORMATION_WARFARE,
    KNOWN_SKILLS,
    MAX_SKILLS,
    Attribute,
    Character,
    Skill,
)
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.units import crew

_WARFARE = data.load("heavy_gear")["information_warfare"]
SPECIALIZATIONS: list[str] = _WARFARE["specializations"]
_REPLACED = {fold_name(name) for name in _WARFARE["replaces"]}
_ALIASES = dict.fromkeys([*_REPLACED, "iw"], INFORMATION_WARFARE)
_ATTRIBUTE_NAMES = "agility appearance build creativity fitness influence knowledge perception psyche willpower"
_ATTRIBUTES = {
    spelling: attribute
    for attribute, full in zip(ATTRIBUTES, _ATTRIBUTE_NAMES.split(), strict=True)
    for spelling in (attribute.lower(), full)
}
SNIPER = "The addenda remove the Sniper skill"


def current_name(typed: str) -> tuple[str | None, str | None]:
    """The skill's proper name (None if it no longer exists), and what to say about any change."""
    folded = fold_name(typed)
    if folded == "sniper":
        return None, f"{SNIPER}, so it was dropped."
    known = {fold_name(name): name for name in KNOWN_SKILLS} | _ALIASES
    remark = f"{typed} is now part of {INFORMATION_WARFARE}." if folded in _REPLACED else None
    return known.get(folded, typed), remark


def learn(
    character: Character,
    typed: str,
    level: int,
    attribute: Attribute | None = None,
    specializations: tuple[str, ...] = (),
) -> tuple[Character, str | None]:
    """The character with that skill, and a remark if the addenda changed it."""
    name, remark = current_name(typed)
    if name is None:
        return character, remark
    old = next((skill for skill in character.skills if fold_name(skill.name) == fold_name(name)), None)
    attribute = attribute or (old.attribute if old else KNOWN_SKILLS.get(name))
    if attribute is None:
        hint = suggestion(typed, KNOWN_SKILLS)
        raise Refusal(f"I don't know {typed}'s attribute.{hint} A new skill needs one, as in “{typed} 2 KNO”.")
    if old is None and len(character.skills) >= MAX_SKILLS:
        raise Refusal(f"A character has {MAX_SKILLS} skills at most.")
    if old and remark:  # two removed skills become one, at the higher level
        level = max(level, old.level)
    kept = old.specializations if old else ()
    learned = Skill.checked(
        name=old.name if old else name,
        level=level,
        attribute=attribute,
        specializations=tuple({fold_name(s): s for s in (*kept, *specializations)}.values()),
    )
    skills = [learned if skill is old else skill for skill in character.skills] if old else [*character.skills, learned]
    return character.but(skills=tuple(skills)), remark


_LISTED = re.compile(r"(?P<name>.*?\D)[\s:=]*(?P<level>[0-9]{1,2})\s*(?P<attribute>\w+)?\s*(?:\((?P<special>.*)\))?")


def learn_all(character: Character, listing: str) -> tuple[Character, list[str]]:
    """Learn a list such as "Small Arms 2 (rifles), Dodge 1, Medicine 2 KNO"."""
    remarks = []
    items = [item.strip() for item in re.split(r"[,;](?![^(]*\))", listing) if item.strip()]
    # Removed skills come last, so that the higher level wins whichever was listed first.
    for item in sorted(items, key=lambda item: any(fold_name(item).startswith(old) for old in _REPLACED)):
        found = _LISTED.fullmatch(item)
        attribute = _ATTRIBUTES.get(fold_name(found["attribute"] or "")) if found else None
        if found is None or (found["attribute"] and not attribute):
            raise Refusal(f"I can't read the skill “{item}”. List them as “Small Arms 2 (rifles), Dodge 1”.")
        special = tuple(comma_separated(found["special"] or ""))
        character, remark = learn(character, found["name"].strip(" :="), int(found["level"]), attribute, special)
        remarks += [remark] if remark else []
    return character, remarks


def is_skill(words: str) -> bool:
    """Whether a roll begins with something that any character could roll."""
    names = [*map(fold_name, KNOWN_SKILLS), *_ALIASES, *_ATTRIBUTES]
    return any(f"{fold_name(words)} ".startswith(f"{name} ") or name.startswith(fold_name(words)) for name in names)


def by_name(table: Table, piece: Fighter, words: str) -> NamedRoll:
    """Read "small arms", "agi" or "iw jamming" against the piece's sheet."""
    who = crew.operator(table, piece)
    own = [skill.name for skill in who.skills] if isinstance(who, Character) else []
    names = {fold_name(name): name for name in [*KNOWN_SKILLS, *own]} | _ALIASES | _ATTRIBUTES
    typed, rest = _longest(words.split(), list(names))
    if typed is None:
        if fold_name(words).startswith("sniper"):
            raise Refusal(f"{SNIPER}. Roll the weapon's own skill, such as small arms.")
        hint = suggestion(words, names.values()) or " Try dice such as 3+1, or /add skill."
        raise Refusal(f"{who.name} has no skill or attribute called “{words}”.{hint}")
    name = names[typed]
    if typed in _ATTRIBUTES:
        return NamedRoll(name, crew.attribute(table, piece, _ATTRIBUTES[typed]), " ".join(rest))
    remark = f"That skill is now part of {INFORMATION_WARFARE}." if typed in _REPLACED else ""
    learned = who.skill(name).specializations if isinstance(who, Character) else ()
    special, label = _longest(rest, list(learned))
    return NamedRoll(name, crew.skill(table, piece, name, [special] if special else []), " ".join(label), remark)


def _longest(words: list[str], names: list[str]) -> tuple[str | None, list[str]]:
    """The name that the most leading words stand for, and the words left over."""
    for length in range(len(words), 0, -1):
        typed = " ".join(words[:length])
        found = matching(typed, names)
        # A beginning will do only for the whole text, and only if it is long enough to be meant.
        if len(found) == 1 and (fold_name(found[0]) == fold_name(typed) or (length == len(words) and len(typed) > 3)):
            return found[0], words[length:]
    return None, words
