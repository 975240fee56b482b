"""An infantry squad's card."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rules.core.piece import PieceId
from rules.stargrunt.models.unit import TABLES, Cover, Figure, Unit

MAX_SUPPORT = 3

SmallArms: TypeAlias = Literal[
    "hunting rifle", "low-tech assault rifle", "advanced assault rifle", "gauss rifle", "submachine gun"
]
Support: TypeAlias = Literal["SAW", "rotary SAW", "gauss SAW", "grenade launcher", "plasma gun", "rocket"]
AntiTank: TypeAlias = Literal["none", "improvised", "specialized"]
Tool: TypeAlias = Literal["improvised", "specialized", "explosives"]
CarriedTool: TypeAlias = Literal["none", Tool]
CloseCombat: TypeAlias = Literal["none", "pistol or blade", "shotgun", "flamer"]


class Squad(Unit):
    """Infantry. Its last figures carry the support weapons, and the one before them is the medic if it has one."""

    noun: ClassVar[str] = "squad"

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
    close_combat: CloseCombat = "none"
    terror: bool = False  # the players have agreed that it terrifies
    fast: bool = False  # light troops, or fast power armor
    encumbered: bool = False
    panicked: bool = False
    panic_tested: bool = False
    aboard: PieceId | None = None

    @property
    def power_armored(self) -> bool:
        return self.body_armor in ("light power", "heavy power")

    @property
    def terrifies(self) -> bool:
        return self.terror or self.close_combat == "flamer"

    @property
    def gait(self) -> str:
        return "power armor" if self.power_armored else "infantry"

    @property
    def base_move(self) -> int:
        return int(TABLES["base_move"][self.gait]["fast" if self.fast else "normal"])

    @property
    def carried(self) -> int:
        """How many casualties it has to carry."""
        return len(self.who_is("wounded") + self.who_is("stabilised")) if self.wounded or self.stabilised else 0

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
        return 0 if self.fled or self.confidence == "Routed" else len(self.fit)

    @property
    def out_of_action(self) -> str | None:
        if self.fit:
            return "in flight" if self.fled else None
        return "captured" if self.captured else "wiped out"

    def dislodged(self) -> Self:
        return super().dislodged().but(in_position=False, defences=False)

    def restored(self) -> Self:
        return super().restored().but(leader=1, in_position=False, fired_on=False, panicked=False, panic_tested=False)
