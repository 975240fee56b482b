"""What a character costs to build. It is shown, and never enforced."""

from typing import NamedTuple

from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.skill import ATTRIBUTES, Skill


class Points(NamedTuple):
    """Points used, and how many there are."""

    used: int
    budget: int


def attribute_cost(value: int) -> int:
    """Below −1 it is a refund."""
    return (value + 1) * abs(value + 1)


def level_cost(rules: HeavyGearRules, skill: Skill) -> int:
    return skill.level**2 * (rules.characters.complex_multiplier if skill.is_complex else 1)


def character_points(rules: HeavyGearRules, character: Character) -> Points:
    return Points(sum(attribute_cost(character.attribute(name)) for name in ATTRIBUTES), rules.characters.points)


def skill_points(rules: HeavyGearRules, character: Character) -> Points:
    """Character points that are left over become skill points."""
    points, specialization = character_points(rules, character), rules.characters.specialization_cost
    used = sum(level_cost(rules, skill) + specialization * len(skill.specializations) for skill in character.skills)
    return Points(used, rules.characters.skill_points + max(0, points.budget - points.used))
