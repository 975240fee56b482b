"""The house-rule keys of overruns, assaults and breaches."""

from typing import Annotated

from pydantic import Field

from rules.core.model import FrozenModel
from rules.stargrunt.house_rules.values import ArmorClass, Class, Distance, Face, Levels, Multiple, Shift, Sides, Threat


class SizeRow(FrozenModel):
    """A size class of vehicle."""

    die: Sides
    threat: Threat


class OverrunRules(FrozenModel):
    """A vehicle's overrun of a squad."""

    least_armor: ArmorClass
    suppressed: Shift
    in_position: Shift
    defences: Shift
    unmoved: Shift


class AssaultRules(FrozenModel):
    """A squad's assault on a vehicle."""

    moved: Shift
    ground: Shift
    suppressed: Shift
    weapon_class: Class
    major_multiple: Multiple
    confidence: Levels
    witness_roll: Face
    witness_range: Distance


class BreachRules(FrozenModel):
    """Holes in walls and doors."""

    weakening: ArmorClass
    full_multiple: Multiple
    collateral_class: ArmorClass


class CloseAssaultRules(FrozenModel):
    """A squad's charge at a squad."""

    friend_balked: Threat
    least_threat: Threat
    power_armor_odds: Multiple
    terror: Multiple
    cover: Shift
    power_armor_roll: Multiple
    friend_broke: Threat
    dead: Face
    stunned: Face
    pursuit: Annotated[int, Field(ge=1, le=9)]  # on a unit's card, 0 means that it has none to make
    pursuit_of_survivors: Annotated[int, Field(ge=1, le=9)]
