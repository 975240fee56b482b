"""Skills by name: what people call them, and those that the addenda removed."""

import re
from collections.abc import Iterable, Mapping

import data
from rules.core.refusals import Refusal, all_faults
from rules.core.text import comma_separated, fold_name, suggestion
from rules.heavy_gear.models.character import MAX_SKILLS, Character
from rules.heavy_gear.models.skill import (
    ATTRIBUTES,
    INFORMATION_WARFARE,
    KNOWN_SKILLS,
    MAX_SKILL_NAME,
    PER_KIND,
    Attribute,
    Skill,
    listed_skill,
    skill_key,
)

_TABLES = data.load("heavy_gear")
SPECIALIZATIONS: list[str] = _TABLES["information_warfare"]["specializations"]
REPLACED = {skill_key(name) for name in _TABLES["information_warfare"]["replaces"]}
REMOVED = {skill_key(name) for name in ("Sniper", "Sniping")}
SPELLINGS: Mapping[str, str] = {
    **{skill_key(other): name for name, others in _TABLES["skill_names"].items() for other in others},
    **dict.fromkeys(REPLACED, INFORMATION_WARFARE),
    **{skill_key(name): name for name in KNOWN_SKILLS},
}
_FULL_NAMES = "agility appearance build creativity fitness influence knowledge perception psyche willpower"
ATTRIBUTE_NAMES: Mapping[str, Attribute] = {
    spelling: attribute
    for attribute, full in zip(ATTRIBUTES, _FULL_NAMES.split(), strict=True)
    for spelling in (attribute.lower(), full)
}
SNIPER = "The addenda remove the Sniper skill"
_KIND = re.compile(r"(?P<skill>[^(:/]*)(?:[(:/](?P<kind>.*?)\)?)?")
# A sheet writes "Dodge 2/+1", with the attribute's value after the level.
_LISTED = re.compile(
    r"(?P<name>.*?\D)[\s:=]*(?:(?:level|lvl|lv)\.?\s*)?(?:(?P<level>[0-9]{1,2})|\((?P<bracketed>[0-9]{1,2})\))"
    r"(?:\s*/\s*[-+−]?[0-9])?\s*(?P<attribute>\w+)?\s*(?:\((?P<special>.*)\))?",
    re.IGNORECASE,
)


def split_kind(typed: str) -> tuple[str, str]:
    """The two parts of "Gunnery (heavy gear)" or "Small Arms: rifles"."""
    found = _KIND.fullmatch(typed)
    assert found is not None
    return found["skill"].strip(), (found["kind"] or "").strip()


def is_skill(typed: str) -> bool:
    """Whether it names a skill of the rules, or one that the addenda removed."""
    key = skill_key(typed[:MAX_SKILL_NAME].partition("(")[0])
    return key in SPELLINGS or key in REMOVED


def current_name(typed: str) -> tuple[str | None, str | None]:
    """The skill's proper name (None if it no longer exists), and what to say about any change."""
    skill, kind = split_kind(typed)
    if skill_key(skill) in REMOVED:
        return None, f"{SNIPER}, so it was dropped."
    remark = f"{skill} is now part of {INFORMATION_WARFARE}." if skill_key(skill) in REPLACED else None
    name = SPELLINGS.get(skill_key(skill), typed)
    return f"{name} ({kind})" if kind and name in PER_KIND else name, remark


def learn(
    character: Character,
    typed: str,
    level: int,
    attribute: Attribute | None = None,
    specializations: tuple[str, ...] = (),
    *,
    complex: bool = False,
) -> tuple[Character, str | None]:
    """The character with that skill, and a remark if the addenda changed it."""
    name, remark = current_name(typed)
    if name is None:
        return character, remark
    if (kind := split_kind(typed)[1]) and name in KNOWN_SKILLS:
        specializations = (*comma_separated(kind), *specializations)
    old = next((skill for skill in character.skills if skill_key(skill.name) == skill_key(name)), None)
    attribute = attribute or (old.attribute if old else KNOWN_SKILLS.get(listed_skill(name) or ""))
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
        complex=complex or bool(old and old.complex),
    )
    skills = [learned if skill is old else skill for skill in character.skills] if old else [*character.skills, learned]
    return character.but(skills=tuple(skills)), remark


def learn_all(character: Character, listing: str) -> tuple[Character, list[str]]:
    """Learn a list such as "Small Arms 2 (rifles), Dodge 1, Xenology* 2 KNO", or refuse with all its faults."""
    remarks = []
    items = [item.strip() for item in re.split(r"[,;](?![^(]*\))", listing) if item.strip()]
    with all_faults() as attempt:
        for item in removed_last(items):
            with attempt():
                character, remark = _learn_item(character, item)
                remarks += [remark] if remark else []
    return character, remarks


def removed_last(items: Iterable[str]) -> list[str]:
    """So that the higher level wins, whichever was listed first."""
    return sorted(items, key=lambda item: any(skill_key(item).startswith(old) for old in REPLACED))


def _learn_item(character: Character, item: str) -> tuple[Character, str | None]:
    found = _LISTED.fullmatch(item)
    attribute = ATTRIBUTE_NAMES.get(fold_name(found["attribute"] or "")) if found else None
    if found is None or (found["attribute"] and not attribute):
        raise Refusal(f"I can't read the skill “{item}”. List them as “Small Arms 2 (rifles), Dodge 1”.")
    name, special = found["name"].strip(" :="), tuple(comma_separated(found["special"] or ""))
    level = int(found["level"] or found["bracketed"])
    starred, name = name.endswith("*"), name.rstrip("* ")
    try:
        return learn(character, name, level, attribute, special, complex=starred and not is_skill(name))
    except Refusal as refusal:
        raise (refusal if name in str(refusal) else Refusal(f"{name}: {refusal}")) from None
