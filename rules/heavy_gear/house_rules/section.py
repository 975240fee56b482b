"""All of Heavy Gear's numbers as one value, and how a rule gets it."""

from functools import lru_cache
from typing import Literal, Self

from pydantic import model_validator

from rules.core.memo import memoised
from rules.engine.models.house_rules import Section
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules import combined_arms, electronics, fire, harm, movement, people
from rules.heavy_gear.house_rules.values import Large, Signed, Small, Threshold, require_rising


class HeavyGearRules(Section):
    """The `[heavy_gear]` table of the rules file. Its stock file says what each key means."""

    title = "heavy_gear"

    characters: people.CharacterRules
    crew: dict[str, people.CrewRules]
    command: people.CommandRules

    ranges: dict[str, fire.RangeBand]
    point_blank: fire.PointBlank
    attack: fire.AttackRules
    aim: fire.AimRules
    called_shot: dict[str, Signed]
    burst: fire.BurstRules
    blast: fire.BlastRules
    saturation: fire.SaturationRules

    defence: fire.DefenceRules
    arc: dict[str, Signed]
    cover: dict[str, Small]
    terrain_cover: dict[str, Literal["none", "light", "heavy"]]

    wounds: harm.WoundRules
    limbs: dict[str, harm.LimbRules]
    first_aid: dict[str, Threshold]
    healing: harm.HealingRules
    vehicle_damage: harm.VehicleDamageRules

    hex: movement.HexRules
    pace: movement.PaceRules
    speed_attack: dict[str, Signed]
    motion: dict[str, movement.Motion]
    driving: movement.DrivingRules
    terrain: dict[str, dict[str, movement.TerrainCost]]
    climb: dict[str, movement.Climb]
    space: movement.SpaceRules

    detection: electronics.DetectionRules
    concealment: electronics.ConcealmentRules
    obscurement: electronics.ObscurementRules
    smoke: electronics.SmokeRules
    ecm: electronics.EcmRules
    comms: electronics.CommsRules
    tag: electronics.TagRules

    infantry: combined_arms.InfantryRules
    ram: combined_arms.RamRules
    artillery: combined_arms.ArtilleryRules
    air_strike: combined_arms.AirStrikeRules
    armor: dict[str, Large]
    weapons: dict[str, fire.WeaponValues]

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        require_rising((band.reach for band in self.ranges.values()), "the range bands' reaches")
        require_rising((row.hexes for row in self.motion.values()), "the hexes of each speed")
        if any(costs["clear"] == "barred" for costs in self.terrain.values()):
            raise ValueError("clear ground can't be barred, as roads cost the same")
        return self

    @lru_cache(maxsize=128)  # noqa: B019  (tables share their rules, and few differ)
    def motion_after(self, hexes: int) -> movement.Motion:
        return next(row for row in reversed(self.motion.values()) if hexes >= row.hexes)

    def ram_figure(self, size: int, speed: int) -> int:
        """The damage that something of that Size deals for each point of margin, in a collision at that speed."""
        return max(0, size + self.motion_after(speed).defence)


@memoised
def rules_of(table: Table) -> HeavyGearRules:
    return table.rules.section(HeavyGearRules)
