"""Stargrunt's numbers: the type and range of each key in `data/house_rules/stargrunt.toml`, which explains them."""

from typing import Annotated, Literal, TypeAlias

from pydantic import AfterValidator, Field

from rules.core.model import FrozenModel
from rules.engine.house_rules import Section
from rules.engine.state import Table
from rules.stargrunt.key_types import (
    Arc,
    ArmorClass,
    AssaultGround,
    Class,
    Cost,
    Distance,
    Face,
    Levels,
    Multiple,
    Shift,
    Sides,
    Threat,
    Total,
)
from rules.stargrunt.specialist_rules import CasevacRules, MineRules, SmokeRules, SniperRifleRow, SniperRules


class QualityRow(FrozenModel):
    """A troop quality."""

    die: Sides
    succession: Annotated[int, Field(ge=-6, le=6)]


class SuccessionRow(FrozenModel):
    """The totals that change a fallen leader's LV. The best LV has no `better`, and the worst no `worse`."""

    worse: Total = -99  # which no roll makes
    better: Total = 99


class SizeRow(FrozenModel):
    """A size class of vehicle."""

    die: Sides
    threat: Threat


class NerveRules(FrozenModel):
    """Confidence, reaction tests and suppression."""

    collapse: Annotated[int, Field(ge=1, le=4)]
    leave_position: Threat
    shaken_advance: Threat
    panic: Threat
    most_suppression: Annotated[int, Field(ge=1, le=3)]  # a unit's card holds no more


class CommandRules(FrozenModel):
    """The chain of command."""

    earshot: Distance
    skipped: Shift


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


class SpottingRules(FrozenModel):
    """Hidden units."""

    band: Distance
    in_position: Shift
    dummy_range: Annotated[int, Field(ge=1, le=12)]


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


class MovementRules(FrozenModel):
    """Moves, and the distances that go with them."""

    combat_multiple: Annotated[int, Field(ge=1, le=4)]
    travel_multiple: Annotated[int, Field(ge=1, le=4)]
    laden: Annotated[int, Field(ge=-4, le=0)]
    road: Cost
    afloat: Cost
    afloat_low_mobility: Cost
    boarding: Distance
    fall_back: Distance
    rout_moves: Multiple
    surrender: Distance


class TerrainRow(FrozenModel):
    """What a terrain does, apart from slowing a unit."""

    cover: Literal["none", "soft", "hard"]
    blocks: Literal["nothing", "woods", "buildings"]
    assault: AssaultGround


Costs: TypeAlias = dict[str, Literal[1, 2, 3, 4, 5, 6, "barred"]]


def _with_room_to_deploy(costs: Costs) -> Costs:
    if costs["clear"] == "barred":
        raise ValueError("a number, as units need clear ground to stand on")
    return costs


class StargruntRules(Section):
    """The `[stargrunt]` table of the rules file."""

    title = "stargrunt"

    quality: dict[str, QualityRow]
    succession: dict[int, SuccessionRow]
    size: dict[int, SizeRow]
    threats: dict[str, dict[str, Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, "no test"]]]
    added_threats: dict[str, dict[str, Threat]]
    assault_threat: dict[str, Threat]
    position_threat: dict[str, Threat]
    nerve: NerveRules
    command: CommandRules
    overrun: OverrunRules
    assault: AssaultRules
    tools: dict[str, Sides]
    breach: BreachRules
    structures: dict[str, ArmorClass]
    cover: dict[str, Levels]
    fire: FireRules
    small_arms: dict[str, SmallArmsRow]
    support: dict[str, SupportRow]
    mounted: MountedRules
    body_armor: dict[str, Sides]
    casualties: CasualtyRules
    armor: ArmorRules
    suspension: dict[str, Literal[Sides, "immune"]]
    systems: dict[str, Sides]
    missiles: dict[str, MissileRow]
    guided: GuidedRules
    spotting: SpottingRules
    close_assault: CloseAssaultRules
    close_combat: dict[str, Shift]
    artillery: ArtilleryRules
    sniper: SniperRules
    sniper_rifles: dict[str, SniperRifleRow]
    smoke: SmokeRules
    mines: MineRules
    mine_resistance: dict[str, Sides]
    casevac: CasevacRules
    base_move: dict[str, Sides]
    movement: MovementRules
    terrain: dict[str, TerrainRow]
    going: dict[str, Annotated[Costs, AfterValidator(_with_room_to_deploy)]]


def rules_of(table: Table) -> StargruntRules:
    return table.rules.section(StargruntRules)
