"""The house-rule keys of snipers, smoke, mines and casevac."""

from typing import Annotated

from pydantic import Field

from rules.core.model import FrozenModel
from rules.stargrunt.house_rules.values import Class, Distance, Face, Levels, Multiple, Shift, Sides, Threat


class SniperRules(FrozenModel):
    """A sniper's fire, nerve and hiding."""

    lone: Shift
    band_multiple: Multiple
    reveals: Face
    flees: Face
    dummies: Levels
    dummy_range: Distance
    switch_threat: Threat
    hide_threat: Threat


class SniperRifleRow(FrozenModel):
    """A sniper's weapon."""

    die: Sides
    impact: Sides
    multiple: Multiple


class SmokeRules(FrozenModel):
    """Smoke, from a squad or from mortars."""

    reach: Annotated[int, Field(ge=0, le=3)]
    rounds: Levels


class MineRules(FrozenModel):
    """Minefields."""

    radius: Annotated[int, Field(ge=0, le=3)]
    anti_personnel: Face
    mixed: Face
    mixed_vehicle: Face
    impact: Sides
    vehicle_impact: Sides
    disable_multiple: Multiple
    occupants: Class
    unarmored: Class
    engineer_hit: Face


class CasevacRules(FrozenModel):
    """Carrying the wounded off."""

    seats: Multiple
    carry: Multiple
    one_level: Face
    two_levels: Face
