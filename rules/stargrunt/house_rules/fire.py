"""The house-rule keys of weapons, artillery and the harm that they do."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.model import FrozenModel
from rules.stargrunt.house_rules.values import Arc, Class, Distance, Face, Levels, Multiple, Shift, Sides, Threat, Total


class FireRules(FrozenModel):
    """Shifts to the range die."""

    in_position: Shift
    travelling: Shift


class SmallArmsRow(FrozenModel):
    """A kind of small arms."""

    firepower: Multiple
    impact: Sides
    bands: Literal[1, 2, 3, 4, 5, "any"]


class SupportRow(FrozenModel):
    """A support weapon."""

    die: Sides
    impact: Sides


class MountedRules(FrozenModel):
    """Vehicles' weapons."""

    band: Distance
    impact_on_infantry: Sides
    impact: dict[str, Sides]


class CasualtyRules(FrozenModel):
    """Wounds, deaths and treatment."""

    kill_multiple: Multiple
    blast_dead: Face
    treated_dead: Total
    treated_fit: Total
    medic: Levels


class ArmorRules(FrozenModel):
    """Hits on armor."""

    die: Sides
    class_0_die: Sides
    side_loss: Levels
    front_arc: Arc
    major_multiple: Multiple
    destroy_multiple: Multiple
    wreck_multiple: Multiple
    suspension_hit: Face
    systems_hit: Face
    repair: Face


class MissileRow(FrozenModel):
    """A size of guided missile."""

    multiple: Multiple
    weapon_class: Class
    shots: Literal[1, 2, 3, 4, 5, 6, 7, 8, 9, "any"]


class GuidedRules(FrozenModel):
    """What all guided missiles share."""

    impact: Sides
    cover: Shift
    decoy: Sides


class SourceRow(FrozenModel):
    """A source of artillery fire."""

    level: Literal["squad", "platoon", "company", "battalion", "regiment"]
    delay: Annotated[int, Field(ge=0, le=6)]
    threat: Threat
    observed: Threat


class ShellRow(FrozenModel):
    """A kind of shell."""

    infantry: Sides
    vehicles: Sides
    multiple: Multiple


class ArtilleryRules(FrozenModel):
    """Fire from off the table."""

    request_die: Sides
    chits_die: Sides
    chit: Levels
    deviation_die: Sides
    spread_die: Sides
    in_position: Shift
    radius: dict[str, Distance]
    sources: dict[str, SourceRow]
    shells: dict[str, ShellRow]
