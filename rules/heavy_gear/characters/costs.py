"""What a character costs to build. It is shown, and never enforced."""

from typing import NamedTuple

from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.skill import ATTRIBUTES, Skill

CHARACTER_POINTS, SKILL_POINTS = 30, 40
SPECIALIZATION = 5


class Points(NamedTuple):
    """Points used, and how many there are."""

    used: int
    budget: int


def attribute_cost(value: int) -> int:
    """Below −1 it is a refund."""
    return (value + 1) * abs(value + 1)


def level_cost(skill: Skill) -> int:
    return skill.level**2 * (2 if skill.is_complex else 1)


def character_points(character: Character) -> Points:
    return Points(sum(attribute_cost(character.attribute(name)) for name in ATTRIBUTES), CHARACTER_POINTS)


def skill_points(character: Character) -> Points:
    """Character points that are left over become skill points."""
    used = sum(level_cost(skill) + SPECIALIZATION * len(skill.specializations) for skill in character.skills)
    return Points(used, SKILL_POINTS + max(0, CHARACTER_POINTS - character_points(character).used))
