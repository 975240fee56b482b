"""An infantry squad's card."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rules.stargrunt.models.unit import TABLES, Cover, Figure, Unit

MAX_SUPPORT = 3

SmallArms: TypeAlias = Literal[
    "hunting rifle", "low-tech assault rifle", "advanced assault rifle", "gauss rifle", "submachine gun"
]
Support: TypeAlias = Literal["SAW", "rotary SAW", "gauss SAW", "grenade launcher", "plasma gun", "rocket"]
AntiTank: TypeAlias = Literal["none", "improvised", "specialized"]
Tool: TypeAlias = Literal["improvised", "specialized", "explosives"]
CarriedTool: TypeAlias = Literal["none", Tool]


class Squad(Unit):
    """Infantry. Its last figures carry the support weapons, and the one before them is the medic if it has one."""

    noun: ClassVar[str] = "squad"
    move_die: ClassVar[int] = 6

    kind: Literal["squad"] = "squad"
    small_arms: SmallArms = "advanced assault rifle"
    support: Annotated[tuple[Support, ...], Field(max_length=MAX_SUPPORT)] = ("SAW",)
    anti_tank: AntiTank = "improvised"
    improvised_impact: Literal[4, 6, 8] = 8
    breaching_tool: CarriedTool = "explosives"
    medic: bool = False
    leader: Figure = 1
    in_position: bool = False
    defences: bool = False
    fired_on: bool = False  # fire has suppressed it before

    @property
    def shelter(self) -> Cover:
        return "hard" if self.defences else self.cover

    @property
    def gunners(self) -> dict[int, Support]:
        return dict(zip(range(self.figures, 0, -1), self.support, strict=False))

    @property
    def manned(self) -> list[Support]:
        return [weapon for figure, weapon in self.gunners.items() if figure in self.fit]

    @property
    def riflemen(self) -> int:
        return len(set(self.fit) - set(self.gunners))

    @property
    def medic_figure(self) -> int | None:
        return self.figures - len(self.gunners) if self.medic else None

    @property
    def led_by(self) -> int | None:
        """Its leader or, once that figure is down, the next in line."""
        return self.leader if self.leader in self.fit else next(iter(self.fit), None)

    def called(self, figure: int) -> str:
        if figure == self.led_by:
            return f"leader {figure}"
        if figure in self.gunners:
            return f"{self.gunners[figure]} gunner {figure}"
        return f"{'medic' if figure == self.medic_figure else 'trooper'} {figure}"

    def impact_of(self, tool: Tool) -> int:
        return self.improvised_impact if tool == "improvised" else int(TABLES["tools"][tool])

    @property
    def fighting_strength(self) -> int:
        return len(self.fit)

    @property
    def out_of_action(self) -> str | None:
        return None if self.fit else "wiped out"

    def having_moved(self) -> Self:
        return super().having_moved().but(in_position=False, defences=False)

    def restored(self) -> Self:
        return super().restored().but(leader=1, in_position=False, fired_on=False)
