"""A character's sheet, and the traits derived from it."""

from collections.abc import Callable, Iterable, Sequence
from math import ceil, trunc
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, TypeAlias

from pydantic import Field, NonNegativeInt

import data
from rules.core.model import FrozenModel
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import fold_name
from rules.dice.silhouette import Attempt
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.models.fighter import (
    Amount,
    Arc,
    Cover,
    Fighter,
    Harms,
    Location,
    Modifiers,
    OnFoot,
    Pace,
    Rating,
    SpeedBand,
    Weapon,
)
from rules.heavy_gear.models.skill import KNOWN_SKILLS, Attribute, Skill, listed_skill, skill_key
from rules.heavy_gear.models.wounds import LIMBS, Wound, Wounds

Coverage: TypeAlias = Literal["vest", "suit", "helmet", "full"]
MAX_SKILLS = 100
FAST: tuple[Pace, ...] = ("jog", "run", "sprint")
PACE_NAMES: dict[Pace, str] = {
    "still": "still",
    "walk": "walking",
    "jog": "jogging",
    "run": "running",
    "sprint": "sprinting",
}
MELEE_SKILLS = ("Melee", "Hand-to-Hand")
UNARMED = Weapon(name="unarmed", dm=0, skill="Hand-to-Hand", ballistic=False)

_COVERS: dict[Coverage, list[str]] = data.load("heavy_gear")["coverage"]


def body_part(location: Location) -> str:
    """The location without its left or right."""
    return location.split()[-1]


class Aim(FrozenModel):
    """Whom a character has been aiming at, and the bonus that those rounds have earned."""

    target: PieceId
    rounds: NonNegativeInt


class Thresholds(NamedTuple):
    """The damage that causes each kind of wound."""

    flesh: int
    deep: int
    death: int


class Character(OnFoot):
    """A person on foot, or at a vehicle's controls."""

    noun: ClassVar[str] = "character"
    has_locations: ClassVar[bool] = True
    sees_unaided: ClassVar[bool] = True
    defence_skill: ClassVar[str] = "Dodge"
    evading: ClassVar[str] = "in full defence"
    stand_in: ClassVar[str] = "Soldier"
    unlisted: ClassVar[tuple[str, ...]] = (*Fighter.unlisted, "aim")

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
    experience_spent: NonNegativeInt = 0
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

    def attempt(self, rules: HeavyGearRules, skill: str, specialties: Iterable[str] = ()) -> Attempt:
        learned, subjects = self.skill(skill), [f" {fold_name(subject)} " for subject in specialties]
        fitting = [s for s in learned.specializations if any(_names(s, subject) for subject in subjects)]
        return Attempt(learned.level).plus(
            (self.attribute(learned.attribute), learned.attribute),
            *((rules.characters.specialization_bonus, specialization) for specialization in fitting[:1]),
            (-self.wounds.penalty, "wounds"),
        )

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
        worn = self.armor if body_part(location) in _COVERS[self.coverage] else 0
        return max(worn, self.helmet) if location == "head" else worn

    def metres_at(self, rules: HeavyGearRules, pace: Pace) -> int:
        """How far they go in a round."""
        fitness = self.fit + self.skill("Athletics").level
        sprint = max(0, rules.pace.sprint_metres + rules.pace.metres_per_point * fitness)
        return sprint if pace == "sprint" else (sprint * rules.pace.sixths.get(pace, 0) + 3) // 6

    @property
    def _pace(self) -> Pace:
        return "still" if self.prone else self.pace

    def firing_speed(self, *, mapped: bool) -> Pace:
        return "still" if mapped and not self.turn.moved else self._pace

    @property
    def hexes_moved(self) -> int:
        return int(self._pace != "still")

    def motion(self, rules: HeavyGearRules) -> tuple[int, str]:
        return rules.pace.defence[self._pace], PACE_NAMES[self._pace]

    def concealment(self, rules: HeavyGearRules) -> int:
        return rules.pace.concealment[self._pace]

    def at_rest(self) -> Self:
        return self.but(pace="still")

    def held(self, named: SpeedBand | None) -> Self:
        return self if self.turn.moved else self.at_rest()

    @property
    def is_steady(self) -> bool:
        return self._pace != "sprint"

    def arms(self) -> Sequence[Weapon]:
        """With bare hands last. A grenade is thrown a metre farther for each point of Strength."""
        return [*(w.but(range=max(1, w.range + self.strength)) if w.is_grenade else w for w in self.weapons), UNARMED]

    def require_usable(self, weapon: Weapon) -> None:
        super().require_usable(weapon)
        if weapon is not UNARMED and self.wounds.useless("left hand") and self.wounds.useless("right hand"):
            raise Refusal(f"{self.name} has no usable hand for a weapon. Attack with weapon:unarmed.")

    def shots_for(self, rules: HeavyGearRules, weapon: Weapon, rof: int) -> int:
        return rof * rules.burst.personal

    def melee_bonus(self, weapon: Weapon) -> int | None:
        return self.melee_damage(weapon.skill) if weapon.skill in MELEE_SKILLS else None

    def aim_at(self, target: Fighter) -> int:
        return self.aim.rounds if self.aim and self.aim.target == target.id else 0

    def after_firing(self, weapon: Weapon) -> Self:
        return super().after_firing(weapon).but(aim=None)

    def cover_in(self, rules: HeavyGearRules, terrain: str | None) -> Cover:
        """Cover that the GM has given them overrules the ground's."""
        return rules.terrain_cover.get(terrain, "none") if terrain and self.cover == "none" else self.cover

    def defence_modifiers(
        self, rules: HeavyGearRules, arc: Arc, cover: Cover, combine: Callable[[Modifiers], Modifiers]
    ) -> Modifiers:
        return (
            self.motion(rules),
            (rules.cover[cover], f"{cover} cover"),
            (rules.defence.full * self.turn.evasive, "full defence"),
        )

    def thresholds(self, rules: HeavyGearRules, location: Location = "torso") -> Thresholds:
        shares = rules.wounds.flesh_percent, rules.wounds.deep_percent, rules.wounds.death_percent
        bare = [ceil(self.stamina * percent / 100) for percent in shares]
        if location in ("head", "vitals"):
            bare = [ceil(threshold * rules.wounds.head_percent / 100) for threshold in bare]
        return Thresholds(*(threshold + self.armor_at(location) for threshold in bare))

    def wounding(self, rules: HeavyGearRules, location: Location) -> tuple[tuple[int, Wound], ...]:
        """The least damage for each wound, before a limb's limits."""
        flesh, deep, death = self.thresholds(rules, location)
        return () if self.wounds.useless(location) else ((death, "death"), (deep, "deep"), (flesh, "flesh"))

    def harms(self, rules: HeavyGearRules, location: Location, *, frontal: bool, sweeps: bool = False) -> Harms:
        return self.wounding(rules, location)[location in LIMBS :]  # no hit on a limb kills

    @property
    def is_hurt(self) -> bool:
        return bool(self.wounds.flesh or self.wounds.deep)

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
        return self.rearmed().but(wounds=Wounds(), prone=False)


def _names(specialization: str, subject: str) -> bool:
    """Whether "Rifles" names " assault rifle "."""
    words = fold_name(specialization)
    return f" {words} " in subject or f" {words.removesuffix('s')} " in subject
