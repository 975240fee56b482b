"""A fighting vehicle's card."""

from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rules.stargrunt.models.unit import TABLES, BodyArmor, Figure, System, Unit

Mobility: TypeAlias = Literal["wheeled", "low-mobility wheeled", "tracked", "hover", "grav", "walker"]
Mounted: TypeAlias = Literal["none", "autocannon", "high-velocity cannon", "gauss cannon", "laser"]
FireControl: TypeAlias = Literal[4, 6, 8, 10]
Facing: TypeAlias = Literal["front", "side", "rear"]
Hull: TypeAlias = Literal["intact", "disabled", "destroyed"]
Class: TypeAlias = Annotated[int, Field(ge=1, le=5)]


class Afv(Unit):
    """A fighting vehicle. Its figures are its crew."""

    noun: ClassVar[str] = "Stargrunt vehicle"
    driven: ClassVar[bool] = True

    kind: Literal["afv"] = "afv"
    figures: Figure = 2
    body_armor: BodyArmor = "battledress"
    size: Class = 2
    armor: Annotated[int, Field(ge=0, le=5)] = 1
    mobility: Mobility = "tracked"
    fire_control: FireControl = 8
    weapon: Mounted = "autocannon"
    weapon_class: Class = 1
    second_weapon: Mounted = "none"
    second_weapon_class: Class = 1
    hull: Hull = "intact"
    holed_by_class: Class = 1  # what its passengers must beat, once it is knocked out
    immobilised: bool = False
    systems_out: bool = False
    capacity: Annotated[int, Field(ge=0, le=60)] = 8  # figures, beside its crew
    amphibious: bool = False
    ecm: System = "none"
    decoys: bool = False

    @property
    def gait(self) -> str:
        return self.mobility

    @property
    def base_move(self) -> int:
        return int(TABLES["base_move"]["vehicle"])

    @property
    def size_die(self) -> int:
        return int(TABLES["size"][str(self.size)]["die"])

    @property
    def size_threat(self) -> int:
        return int(TABLES["size"][str(self.size)]["threat"])

    @property
    def fighting_strength(self) -> int:
        return 0 if self.out_of_action or self.confidence == "Routed" else 4 * self.size

    @property
    def mounts(self) -> list[tuple[Mounted, int]]:
        """Each weapon, with its class."""
        both = [(self.weapon, self.weapon_class), (self.second_weapon, self.second_weapon_class)]
        return [mount for mount in both if mount[0] != "none"]

    def armor_on(self, facing: Facing) -> int:
        return self.armor if facing == "front" or self.armor <= 1 else self.armor - 1

    def called(self, figure: int) -> str:
        return f"crew {figure}"

    @property
    def out_of_action(self) -> str | None:
        if self.hull != "intact":
            return self.hull
        if self.fit:
            return "in flight" if self.fled else None
        return "captured" if self.captured else "without a crew"

    def restored(self) -> Self:
        return super().restored().but(hull="intact", holed_by_class=1, immobilised=False, systems_out=False)
