"""How good a crew or a squad is, where no character has a card of their own."""

from functools import lru_cache
from typing import Literal, TypeAlias

from rules.dice.silhouette import Attempt
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.skill import INFORMATION_WARFARE

Crew: TypeAlias = Literal["Rookie", "Qualified", "Veteran", "Elite", "Legendary"]


@lru_cache(maxsize=256)
def crews_attempt(rules: HeavyGearRules, quality: Crew, skill: str) -> Attempt:
    crew = rules.crew[quality]
    if skill.lower() == "piloting":
        return Attempt(crew.piloting).plus((crew.piloting_bonus, "crew"))
    if skill.lower() == "gunnery":
        return Attempt(crew.gunnery).plus((crew.gunnery_bonus, "crew"))
    return Attempt(crew.ew if skill == INFORMATION_WARFARE else crew.level)
