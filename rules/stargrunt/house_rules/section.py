"""The whole of Stargrunt's table. `data/house_rules/stargrunt.toml` explains each key."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from rules.core.memo import memoised
from rules.engine.models.house_rules import Section
from rules.engine.models.state import Table
from rules.stargrunt.house_rules.assaults import AssaultRules, BreachRules, CloseAssaultRules, OverrunRules, SizeRow
from rules.stargrunt.house_rules.fire import (
    ArmorRules,
    ArtilleryRules,
    CasualtyRules,
    FireRules,
    GuidedRules,
    MissileRow,
    MountedRules,
    SmallArmsRow,
    SupportRow,
)
from rules.stargrunt.house_rules.ground import Costs, MovementRules, SpottingRules, TerrainRow
from rules.stargrunt.house_rules.nerve import CommandRules, NerveRules, QualityRow, SuccessionRow
from rules.stargrunt.house_rules.specialists import CasevacRules, MineRules, SmokeRules, SniperRifleRow, SniperRules
from rules.stargrunt.house_rules.values import ArmorClass, Levels, Shift, Sides, Threat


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


@memoised
def rules_of(table: Table) -> StargruntRules:
    return table.rules.section(StargruntRules)
