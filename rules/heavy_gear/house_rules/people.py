"""The numbers of characters, crews and command."""

from typing import Annotated

from pydantic import Field

from rules.core.model import FrozenModel
from rules.heavy_gear.house_rules.values import Large, Positive, Signed, Small


class CharacterRules(FrozenModel):
    """What a character rolls, and costs to build and improve."""

    attribute_dice: Positive
    specialization_bonus: Small
    points: Large
    skill_points: Large
    complex_multiplier: Positive
    specialization_cost: Large
    attribute_xp: Large


class CrewRules(FrozenModel):
    """A nameless crew of one quality."""

    level: Positive
    piloting: Small
    piloting_bonus: Signed
    gunnery: Small
    gunnery_bonus: Signed
    ew: Small
    threat: Annotated[float, Field(ge=0.1, le=20)]


class CommandRules(FrozenModel):
    """Leaders, and what their points buy. Nothing is free, or a turn could go on for ever."""

    group_size: Positive
    leader_leadership: Small
    leader_tactics: Small
    assistant_leadership: Small
    defence_bonus: Small
    pivot_degrees: Annotated[int, Field(ge=60, le=180)]
    addenda: dict[str, Positive]
    tactical: dict[str, Positive]
