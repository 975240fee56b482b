"""/xp: awarding experience, and spending it."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import fold_name, listed, pick, signed
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, require_gm, seen_piece
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.seats import party
from rules.heavy_gear.characters import costs
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.skill import KNOWN_SKILLS, MAX_SKILL_NAME, PER_KIND, Skill, skill_key
from rules.heavy_gear.units import skills

MAX_AWARD, MAX_UNSPENT, HIGHEST = 999, 9999, 10


@dataclass(frozen=True)
class ExperienceAwarded(InSight):
    """Characters have earned experience."""

    characters: tuple[Character, ...]
    count: int
    reason: str

    def named(self) -> Mentions:
        return self.characters


@dataclass(frozen=True)
class Improved(InSight):
    """A character has spent experience."""

    character: Character
    gain: str  # as in "Dodge 2"
    cost: int

    def named(self) -> Mentions:
        return [self.character]


class _Award(Request):
    count: Annotated[int, Field(ge=1, le=MAX_AWARD)]
    reason: str = ""


class AwardExperienceCommand(_Award, Command, tag="xp.award-typed"):
    """/xp award, as typed. With nobody named, it is for the players' living characters."""

    who: str | None = None

    def resolve(self, ctx: ActionContext) -> "AwardExperience":
        living = [each for each in party(ctx.table, Character) if not (each.wounds.dead or each.hidden)]
        earners = names.all_placed(ctx, self.who, Character) if self.who else living
        return AwardExperience(earners=[each.id for each in earners], **self.options(_Award))


class AwardExperience(_Award, Action[list[Character]], tag="xp.award", command="xp award"):
    """Give each of some characters that much experience."""

    earners: tuple[PieceId, ...]

    def plan(self, table: Table, actor: Actor) -> list[Character]:
        earners = [seen_piece(table, actor, each, Character) for each in self.earners]
        if not earners:
            raise Refusal("No player has a character here. Name who earns it with who.")
        require_gm(table, actor, f"award {self.count} XP to {listed((each.name for each in earners), most=5)}")
        return earners

    def apply(self, ctx: ActionContext, plan: list[Character]) -> ExperienceAwarded:
        earners = (ctx.put(each.but(experience=min(MAX_UNSPENT, each.experience + self.count))) for each in plan)
        return ExperienceAwarded(tuple(earners), self.count, self.reason)


class SpendExperienceCommand(Command, tag="xp.spend-typed"):
    """/xp spend, as typed."""

    trait: str
    piece: str | None = None

    def resolve(self, ctx: ActionContext) -> "SpendExperience":
        character = names.acting(ctx, self.piece, Character, fits=lambda each: each.experience > 0)
        return SpendExperience(piece=character.id, trait=self.trait)


class SpendExperience(Action[Improved], tag="xp.spend", command="xp spend"):
    """Raise a skill or an attribute by one, or buy a specialization."""

    piece: PieceId
    trait: str

    def plan(self, table: Table, actor: Actor) -> Improved:
        character = own_piece(table, actor, self.piece, Character)
        better, gain, cost = improvement(rules_of(table), character, self.trait)
        if cost > character.experience:
            raise Refusal(f"{gain} costs {cost} XP, and {character.name} has {character.experience}.")
        spent = character.experience_spent + cost
        return Improved(better.but(experience=character.experience - cost, experience_spent=spent), gain, cost)

    def apply(self, ctx: ActionContext, plan: Improved) -> Improved:
        ctx.put(plan.character)
        return plan


def improvement(rules: HeavyGearRules, character: Character, trait: str) -> tuple[Character, str, int]:
    """The character with that trait raised, its name then, and the cost."""
    if attribute := skills.ATTRIBUTE_NAMES.get(fold_name(trait)):
        value = _raised(character, attribute, character.attribute(attribute))
        return (
            character.but(**{attribute.lower(): value}),
            f"{attribute} {signed(value)}",
            rules.characters.attribute_xp,
        )
    own = {skill_key(skill.name): skill.name for skill in character.skills}
    name, kind = (trait, "") if skill_key(trait) in own else skills.split_kind(trait)
    if skill_key(name) in skills.REMOVED:
        raise Refusal(f"{skills.SNIPER}. Raise the weapon's own skill, such as Small Arms.")
    choices = dict.fromkeys([*own.values(), *KNOWN_SKILLS])
    name = (
        own.get(skill_key(name)) or skills.SPELLINGS.get(skill_key(name)) or pick(name, choices, "skill or attribute")
    )
    if kind and name not in PER_KIND:
        skill = character.skill(name)
        return _specialized(character, skill, kind), f"{skill.name} ({kind})", rules.characters.specialization_cost
    skill = character.learned(f"{name} ({kind})"[:MAX_SKILL_NAME]) if kind else character.skill(name)
    skill = skill.but(level=_raised(character, skill.name, skill.level))
    better, _ = skills.learn(character, skill.name, skill.level)
    return better, f"{skill.name} {skill.level}", costs.level_cost(rules, skill)


def _specialized(character: Character, skill: Skill, specialization: str) -> Character:
    if not skill.level:
        raise Refusal(f"{character.name} needs {skill.name} before a specialization in it.")
    if fold_name(specialization) in map(fold_name, skill.specializations):
        raise Refusal(f"{character.name} has that specialization. Name {skill.name} alone to raise its level.")
    better, _ = skills.learn(character, skill.name, skill.level, specializations=(specialization,))
    return better


def _raised(character: Character, name: str, value: int) -> int:
    if value >= HIGHEST:
        raise Refusal(f"{character.name}'s {name} is at {HIGHEST}, and goes no higher.")
    return value + 1
