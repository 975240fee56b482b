"""A character's sheet, and the traits derived from it."""

from math import ceil, trunc
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, TypeAlias, get_args

from pydantic import Field, NonNegativeFloat, ValidationInfo, field_validator

import data
from rules.core.model import FrozenModel
from rules.core.piece import PieceId
from rules.heavy_gear.models.fighter import Amount, Fighter, Harms, Limb, Location, Natural, Rating
from rules.heavy_gear.models.skill import KNOWN_SKILLS, Attribute, Skill, listed_skill, skill_key

Pace: TypeAlias = Literal["still", "walk", "jog", "run", "sprint"]
Wound: TypeAlias = Literal["none", "flesh", "deep", "death"]
Severity: TypeAlias = Literal["flesh", "deep"]
Cover: TypeAlias = Literal["none", "light", "heavy"]
Coverage: TypeAlias = Literal["vest", "suit", "helmet", "full"]
LimbState: TypeAlias = Literal["sound", "hurt", "useless", "severed"]

LIMBS: tuple[Limb, ...] = get_args(Limb)
MAX_SKILLS = 100
FAST: tuple[Pace, ...] = ("jog", "run", "sprint")

_SIXTHS_OF_A_SPRINT: dict[Pace, int] = {"still": 0, "walk": 2, "jog": 3, "run": 4, "sprint": 6}
_CARRIED_BY = {"hand": "arm", "foot": "leg"}


def body_part(location: Location) -> str:
    """The location without its left or right."""
    return location.split()[-1]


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
    stable_flesh: Natural = 0
    stable_deep: Natural = 0
    tried_flesh: Natural = 0  # those on which first aid has failed within the hour
    tried_deep: Natural = 0
    flesh_healing: NonNegativeFloat = 0  # in half days of rest
    deep_healing: NonNegativeFloat = 0
    untended_hours: Natural = 0  # since the last daily test for wounds that aren't stable

    @field_validator("stable_flesh", "stable_deep", "tried_flesh", "tried_deep")
    @classmethod
    def _no_more_than_there_are(cls, count: int, info: ValidationInfo) -> int:
        return min(count, int(info.data.get(str(info.field_name).partition("_")[2], count)))

    def unstable(self, severity: Severity) -> int:
        return self.flesh - self.stable_flesh if severity == "flesh" else self.deep - self.stable_deep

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


class Aim(FrozenModel):
    """Whom a character has been aiming at, and for how many rounds that count."""

    target: PieceId
    rounds: Natural


class Thresholds(NamedTuple):
    """The damage that causes each kind of wound."""

    flesh: int
    deep: int
    death: int


class Character(Fighter):
    """A person on foot, or at a vehicle's controls."""

    noun: ClassVar[str] = "character"
    range_unit: ClassVar[int] = 1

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
    helmet: Amount = 0
    experience: Amount = 0  # unspent
    experience_spent: Natural = 0
    wounds: Wounds = Wounds()
    pace: Pace = "still"
    cover: Cover = "none"
    prone: bool = False
    aim: Aim | None = None

    def attribute(self, name: Attribute) -> int:
        value: int = getattr(self, name.lower())
        return value

    def learned(self, name: str) -> Skill:
        """The character's skill of just that name, at level 0 if they never learned it."""
        found = next((skill for skill in self.skills if skill_key(skill.name) == skill_key(name)), None)
        return found or Skill(name=name, level=0, attribute=KNOWN_SKILLS.get(listed_skill(name) or "", "AGI"))

    def skill(self, name: str) -> Skill:
        """The best that they have to roll for it."""
        serving = [skill for skill in self.skills if skill.serves_as(name)]
        return max(serving, key=lambda skill: skill.level) if serving else self.learned(name)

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
        worn = self.armor if body_part(location) in data.load("heavy_gear")["coverage"][self.coverage] else 0
        return max(worn, self.helmet) if location == "head" else worn

    def metres_at(self, pace: Pace) -> int:
        """How far they go in a round."""
        sprint = max(0, 25 + 5 * (self.fit + self.skill("Athletics").level))
        return (sprint * _SIXTHS_OF_A_SPRINT[pace] + 3) // 6

    def thresholds(self, location: Location = "torso") -> Thresholds:
        bare = [ceil(self.stamina / 2), self.stamina, 2 * self.stamina]
        if location in ("head", "vitals"):
            bare = [ceil(threshold / 2) for threshold in bare]
        return Thresholds(*(threshold + self.armor_at(location) for threshold in bare))

    def wounding(self, location: Location) -> tuple[tuple[int, Wound], ...]:
        """The least damage for each wound, before a limb's limits."""
        flesh, deep, death = self.thresholds(location)
        return () if self.wounds.useless(location) else ((death, "death"), (deep, "deep"), (flesh, "flesh"))

    def harms(self, location: Location, *, frontal: bool) -> Harms:
        return self.wounding(location)[location in LIMBS :]  # no hit on a limb kills

    @property
    def out_of_action(self) -> str | None:
        if self.wounds.dead:
            return "dead"
        if self.wounds.penalty >= self.system_shock:
            return "in shock"
        return "unconscious" if self.wounds.unconscious else None

    def after_combat(self) -> Self:
        return super().after_combat().but(prone=False, pace="still", cover="none", aim=None)

    def as_listed(self) -> Self:
        return self.after_combat().but(pace=self.pace, cover=self.cover)

    def back_in_combat(self, left: Self) -> Self:
        return super().back_in_combat(left).but(prone=left.prone, pace=left.pace, cover=left.cover, aim=left.aim)

    def restored(self) -> Self:
        weapons = tuple(weapon.repaired().reloaded() for weapon in self.weapons)
        return self.but(wounds=Wounds(), prone=False, weapons=weapons)
