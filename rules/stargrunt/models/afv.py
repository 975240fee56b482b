"""A fighting vehicle's card."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Annotated, ClassVar, Literal, Self, TypeAlias

from pydantic import Field

from rules.core.piece import Piece
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.house_rules.values import ArmorClass, Class
from rules.stargrunt.models.battery import Battery, impact
from rules.stargrunt.models.dice import Die, Hull, Impact, Pierce
from rules.stargrunt.models.hindrances import Deed, Hindrance
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import BodyArmor, Cover, Facing, Figure, System, Unit
from rules.stargrunt.models.weapons import AnyMounted, MountedWeapon, mounted_weapon, parsed

MAX_WEAPONS = 6

Mobility: TypeAlias = Literal["wheeled", "low-mobility wheeled", "tracked", "hover", "grav", "walker"]
FireControl: TypeAlias = Literal[4, 6, 8, 10]


class Afv(Unit):
    """A fighting vehicle. Its figures are its crew."""

    noun: ClassVar[str] = "Stargrunt vehicle"
    driven: ClassVar[bool] = True
    deeds: ClassVar[tuple[Deed, ...]] = ("move", "fire", "overrun")
    weapon_columns: ClassVar[tuple[str, ...]] = ("weapon", "missile")
    shared_with_allies: ClassVar[tuple[str, ...]] = (*Unit.shared_with_allies, "capacity")

    kind: Literal["afv"] = "afv"
    figures: Figure = 2
    body_armor: BodyArmor = "battledress"
    size: Class = 2
    armor: ArmorClass = 1
    mobility: Mobility = "tracked"
    fire_control: FireControl = 8
    weapon: AnyMounted = "autocannon"
    weapon_class: Class = 1
    second_weapon: AnyMounted = "none"
    second_weapon_class: Class = 1
    more_weapons: Annotated[tuple[AnyMounted, ...], Field(max_length=MAX_WEAPONS - 2)] = ()  # as in "laser (class 2)"
    hull: Hull = "intact"
    holed_by_class: Class = 1  # what its passengers must beat, once it is knocked out
    immobilised: bool = False
    systems_out: bool = False
    capacity: Annotated[int, Field(ge=0, le=60)] = 8  # figures, beside its crew
    amphibious: bool = False
    ecm: System = "none"
    decoys: bool = False
    engineer: bool = False  # it clears mines

    @property
    def seats(self) -> int:
        """For squads."""
        return self.capacity

    def objection_to_carrying(self, riders: Sequence[Piece]) -> str | None:
        squads = [rider for rider in riders if isinstance(rider, Squad)]
        if self.out_of_action or len(squads) < len(riders):
            return "can't carry that"
        needed = sum(squad.seats_taken for squad in squads)
        return f"has room for {self.seats}, and that makes {needed}" if needed > self.seats else None

    @property
    def clears_mines(self) -> bool:
        return self.engineer

    @property
    def gait(self) -> str:
        return self.mobility

    def base_move(self, rules: StargruntRules) -> int:
        return rules.base_move["vehicle"]

    @property
    def swims(self) -> bool:
        return self.amphibious

    @property
    def crippled(self) -> bool:
        return self.immobilised or self.systems_out

    @property
    def hindrances(self) -> list[Hindrance]:
        found = super().hindrances
        if self.immobilised:
            way_out = "That lasts for the game, but it can /fire."
            found.insert(0, Hindrance("it is immobilised", ("move", "overrun"), way_out))
        if self.systems_out:
            found.append(Hindrance("its systems are out", self.deeds, "Try /squad repair."))
        return found

    @property
    def fighting_strength(self) -> int:
        return 0 if self.out_of_action or self.confidence == "Routed" else 4 * self.size

    def mounts(self, rules: StargruntRules) -> list[MountedWeapon]:
        return [mounted_weapon(rules, *mount) for mount in self._carried()]

    @property
    def guns(self) -> list[str]:
        return list(self._named_mounts())

    def _carried(self) -> list[tuple[str, int]]:
        """Each weapon, with its class."""
        main = [(self.weapon, self.weapon_class), (self.second_weapon, self.second_weapon_class)]
        every = [*main, *((weapon, 1) for weapon in self.more_weapons)]
        return [(weapon, parsed(weapon)[1].get("class", grade)) for weapon, grade in every if weapon != "none"]

    def _named_mounts(self) -> dict[str, tuple[str, int]]:
        """Weapons of one name are told apart by class, and twins by a letter as well: "laser 2" and "laser 2b"."""
        mounts = self._carried()
        names = [parsed(weapon)[0] for weapon, _ in mounts]
        named: dict[str, tuple[str, int]] = {}
        for name, mount in zip(names, mounts, strict=True):
            label = f"{name} {mount[1]}" if names.count(name) > 1 else name
            named[next(label + letter for letter in ("", *ascii_lowercase[1:]) if label + letter not in named)] = mount
        return named

    def gun(self, rules: StargruntRules, name: str | None, target: Unit, inches: float) -> Battery:
        name, mounted = name or self.guns[0], rules.mounted
        weapon = mounted_weapon(rules, *self._named_mounts()[name])
        aim, grade = Die("fire control", "fire control", self.fire_control), weapon.weapon_class
        piercing = impact(weapon.impact, grade, grade * weapon.multiple if weapon.multiple > 1 else None)
        blow = piercing if target.driven else impact(mounted.impact_on_infantry)
        return Battery(f"class {grade} {weapon.name}", (name,), (aim,), blow, mounted.band * target.bulk)

    @property
    def proof_against_small_arms(self) -> bool:
        return self.armor > 0

    @property
    def bulk(self) -> int:
        return self.size

    def jamming(self, rules: StargruntRules) -> Die:
        return Die("ECM", "no ECM" if self.ecm == "none" else f"{self.ecm} ECM", rules.systems[self.ecm])

    @property
    def decoy_ready(self) -> bool:
        return self.decoys and not self.turn.decoyed

    def armor_on(self, rules: StargruntRules, facing: Facing) -> int:
        return self.armor if facing == "front" or self.armor <= 1 else max(1, self.armor - rules.armor.side_loss)

    def hit_by(self, rules: StargruntRules, impact: Impact, cover: Cover, facing: Facing) -> Pierce:
        return Pierce.of(rules, impact, self.armor_on(rules, facing), facing)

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
