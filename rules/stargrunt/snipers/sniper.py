"""A sniper's card."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rules.core.refusals import Refusal
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.models.battery import Battery, impact
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.hindrances import Deed
from rules.stargrunt.models.squad import AntiTank, CarriedTool, Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.models.weapons import AnySupport

SniperRifle: TypeAlias = Literal["sniper rifle", "gauss sniper rifle", "laser sniper rifle", "anti-materiel rifle"]
STRENGTH = 3  # in figures, when sides are compared


class Sniper(Squad):
    """A lone figure who fires from hiding, and picks its target."""

    noun: ClassVar[str] = "sniper"
    deeds: ClassVar[tuple[Deed, ...]] = ("move", "fire")
    recovery_actions: ClassVar[int] = 1
    weapon_columns: ClassVar[tuple[str, ...]] = ("sniper rifle", "close combat")

    kind: Literal["sniper"] = "sniper"  # type: ignore[assignment]
    sniper_rifle: SniperRifle = "sniper rifle"
    figures: Annotated[int, Field(ge=1, le=1)] = 1
    support: Annotated[tuple[AnySupport, ...], Field(max_length=0)] = ()
    missile: Literal["none"] = "none"
    anti_tank: AntiTank = "none"
    breaching_tool: CarriedTool = "none"

    @property
    def stealthy(self) -> bool:
        return True

    def evasion(self, rules: StargruntRules) -> int:
        return rules.sniper.lone

    def dummy_allowance(self, rules: StargruntRules) -> tuple[int, int]:
        return rules.sniper.dummies, rules.sniper.dummy_range

    @property
    def guns(self) -> list[str]:
        return [self.sniper_rifle]

    def gun(self, rules: StargruntRules, name: str | None, target: Unit, inches: float) -> Battery:
        name, rifle = self.sniper_rifle, rules.sniper_rifles[self.sniper_rifle]
        if target.proof_against_small_arms and rifle.multiple == 1:
            raise Refusal(f"A {name} can't hurt {target.name}. Pick a target on foot.")
        blow = impact(rifle.impact, multiple=rifle.multiple if rifle.multiple > 1 else None)
        return Battery(name, (name,), (Die("rifle", name, rifle.die),), blow, self.rifle_band(rules))

    def rifle_band(self, rules: StargruntRules) -> int:
        """The inches in each of its range bands."""
        return rules.sniper.band_multiple * self.quality_die(rules)

    def figures_to_pick(self, target: Unit) -> Sequence[int | None]:
        """The leader, whom it picks unless told otherwise, and each gunner."""
        if not isinstance(target, Squad):
            return [None]
        return [None, *(figure for figure in target.gunners if figure in target.fit and figure != target.led_by)]

    def after_losing_nerve(self, rules: StargruntRules, levels: int) -> Self:
        return self.suppressed(rules) if levels == 1 else self.but(panicked=True)

    def after_recovery(self, rules: StargruntRules, face: int, *, passed: bool) -> Self:
        return self.but(panicked=not passed, fled=face <= rules.sniper.flees)

    def called(self, figure: int) -> str:
        return "the sniper"

    @property
    def fighting_strength(self) -> int:
        return STRENGTH * super().fighting_strength
