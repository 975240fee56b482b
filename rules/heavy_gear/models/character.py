"""A character's sheet, and the traits derived from it."""

from math import ceil, trunc
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, TypeAlias, get_args

from pydantic import Field

import data
from rules.core.model import FrozenModel
from rules.core.text import Name, fold_name
from rules.heavy_gear.models.fighter import Amount, Fighter, Level, Natural, Rating

Attribute: TypeAlias = Literal["AGI", "APP", "BLD", "CRE", "FIT", "INF", "KNO", "PER", "PSY", "WIL"]
Pace: TypeAlias = Literal["still", "walk", "jog", "run", "sprint"]
Cover: TypeAlias = Literal["none", "light", "heavy"]
Coverage: TypeAlias = Literal["vest", "suit", "helmet", "full"]
Limb: TypeAlias = Literal[
    "left arm", "right arm", "left leg", "right leg", "left hand", "right hand", "left foot", "right foot"
]
Location: TypeAlias = Literal["torso", "head", "vitals", Limb]
LimbState: TypeAlias = Literal["sound", "hurt", "useless", "severed"]

ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
LIMBS: tuple[Limb, ...] = get_args(Limb)
KNOWN_SKILLS: dict[str, Attribute] = data.load("heavy_gear")["skills"]
INFORMATION_WARFARE = "Information Warfare"
MAX_SKILLS = 40
FAST: tuple[Pace, ...] = ("jog", "run", "sprint")

_CARRIED_BY = {"hand": "arm", "foot": "leg"}


def body_part(location: Location) -> str:
    """The location without its left or right."""
    return location.split()[-1]


class Skill(FrozenModel):
    """A learned skill."""

    name: Name
    level: Level
    attribute: Attribute
    specializations: Annotated[tuple[Name, ...], Field(max_length=5)] = ()


class Wounds(FrozenModel):
    """A character's wounds, and the state of each limb."""

    flesh: Natural = 0
    deep: Natural = 0
    unconscious: bool = False
    dead: bool = False
    left_arm: LimbState = "sound"
    right_arm: LimbState = "sound"
    left_leg: LimbState = "sound"
    right_leg: LimbState = "sound"
    left_hand: LimbState = "sound"
    right_hand: LimbState = "sound"
    left_foot: LimbState = "sound"
    right_foot: LimbState = "sound"

    @property
    def penalty(self) -> int:
        return self.flesh + 2 * self.deep

    @property
    def lame(self) -> bool:
        return self.useless("left foot") or self.useless("right foot")

    def limb(self, limb: str) -> LimbState:
        state: LimbState = getattr(self, limb.replace(" ", "_"))
        return state

    def with_limb(self, limb: str, state: LimbState) -> Self:
        return self.but(**{limb.replace(" ", "_"): state})

    def useless(self, location: str) -> bool:
        """A useless arm takes its hand with it, and a leg its foot."""
        if location not in LIMBS:
            return False
        side, part = location.split()
        states = {self.limb(location), self.limb(f"{side} {_CARRIED_BY.get(part, part)}")}
        return bool(states & {"useless", "severed"})


class Thresholds(NamedTuple):
    """The damage that causes each kind of wound."""

    flesh: int
    deep: int
    death: int


class Character(Fighter):
    """A person on foot, or at a vehicle's controls."""

    noun: ClassVar[str] = "character"

    kind: Literal["character"] = "character"
    agi: Rating = 0
    app: Rating = 0
    bld: Rating = 0
    cre: Rating = 0
    fit: Rating = 0
    inf: Rating = 0
    kno: Rating = 0
    per: Rating = 0
    psy: Rating = 0
    wil: Rating = 0
    skills: Annotated[tuple[Skill, ...], Field(max_length=MAX_SKILLS)] = ()
    armor: Amount = 0
    coverage: Coverage = "suit"
    wounds: Wounds = Wounds()
    pace: Pace = "still"
    cover: Cover = "none"
    prone: bool = False

    def attribute(self, name: Attribute) -> int:
        value: int = getattr(self, name.lower())
        return value

    def skill(self, name: str) -> Skill:
        """The character's skill of that name, at level 0 if they never learned it."""
        learned = (skill for skill in self.skills if fold_name(skill.name) == fold_name(name))
        return next(learned, None) or Skill(name=name, level=0, attribute=KNOWN_SKILLS.get(name, "AGI"))

    @property
    def health(self) -> int:
        return round((self.fit + self.psy + self.wil) / 3)

    @property
    def strength(self) -> int:
        return trunc((self.bld + self.fit) / 2)

    @property
    def stamina(self) -> int:
        return max(10, 25 + 5 * (self.bld + self.health))

    @property
    def system_shock(self) -> int:
        return max(1, 5 + self.health)

    def melee_damage(self, skill: str) -> int:
        return max(1, 3 + self.strength + self.bld + self.skill(skill).level)

    def armor_at(self, location: Location) -> int:
        return self.armor if body_part(location) in data.load("heavy_gear")["coverage"][self.coverage] else 0

    def thresholds(self, location: Location = "torso") -> Thresholds:
        bare = [ceil(self.stamina / 2), self.stamina, 2 * self.stamina]
        if location in ("head", "vitals"):
            bare = [ceil(threshold / 2) for threshold in bare]
        return Thresholds(*(threshold + self.armor_at(location) for threshold in bare))

    @property
    def out_of_action(self) -> str | None:
        if self.wounds.dead:
            return "dead"
        if self.wounds.penalty >= self.system_shock:
            return "in shock"
        return "unconscious" if self.wounds.unconscious else None

    def after_combat(self) -> Self:
        return super().after_combat().but(prone=False)

    def restored(self) -> Self:
        weapons = tuple(weapon.repaired().reloaded() for weapon in self.weapons)
        return self.but(wounds=Wounds(), prone=False, weapons=weapons)
