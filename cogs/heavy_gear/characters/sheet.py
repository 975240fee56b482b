"""How a character reads and looks."""

from typing import get_args

from bot.replies.card import Control
from bot.replies.markup import bold, number, small
from cogs.heavy_gear.characters.rolling import roll_menus
from cogs.heavy_gear.sheets import FighterSheet, marks, round_so_far, weapon_lines
from cogs.shared.sheets import Appearance, Box, sheet_of
from cogs.shared.wording import applying
from rules.core.text import counted, signed
from rules.engine.view import TableView
from rules.heavy_gear.characters import costs
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.combat.weapons import carried
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import PACE_NAMES, Character
from rules.heavy_gear.models.fighter import Pace
from rules.heavy_gear.models.skill import ATTRIBUTES, Skill
from rules.heavy_gear.models.wounds import LIMBS
from rules.heavy_gear.units import crew

SKILLS_A_LINE = 8  # a card is paged between lines, and the longest eight just fit a page
_COVERAGE = {"vest": "torso and vitals", "suit": "all but the head", "helmet": "head", "full": "everywhere"}


class CharacterSheet(FighterSheet[Character]):
    """A character's card, form and token."""

    def condition(self, view: TableView) -> list[str]:
        character = self.piece
        wounds, vehicle = character.wounds, crew.mount(view, character)
        cover = "none" if vehicle else cover_of(view, character)
        if wounds.dead:
            return ["dead"]
        limbs = [f"{limb} {wounds.limb(limb)}" for limb in LIMBS if wounds.limb(limb) in ("useless", "severed")]
        stance = applying(
            (vehicle, f"piloting {vehicle.name if vehicle else ''}"),
            (character.prone, "prone"),
            (character.pace != "still" and not character.prone, PACE_NAMES[character.pace]),
            (cover != "none", f"{cover} cover"),
            (character.aim, f"aiming +{character.aim.rounds if character.aim else 0}"),
            (character.turn.evasive, "full defence"),
        )
        return [*wound_words(character), *limbs, *stance, *marks(character)]

    def manner(self) -> list[str]:
        character = self.piece
        declared = applying(
            (character.turn.evasive, "full defence"), (character.cover != "none", f"{character.cover} cover")
        )
        return ["prone" if character.prone else PACE_NAMES[character.pace], *declared]

    def private_lines(self, view: TableView) -> list[str]:
        character = self.piece
        attributes = [f"{name} {signed(character.attribute(name))}" for name in ATTRIBUTES if character.attribute(name)]
        armor = f", with armor {character.armor} ({_COVERAGE[character.coverage]})" if character.armor else ""
        skills = list(map(skill_text, character.skills))
        rules = rules_of(view)
        flesh, deep, death = character.thresholds(rules)
        penalty = character.wounds.penalty
        earned = f"{bold('Experience')} {character.experience} to spend, {character.experience_spent} spent"
        return [
            *applying((penalty, f"{bold(number(-penalty))} to every roll, for wounds")),
            f"{bold('Wounded at')} {flesh} / {deep} / {death}",
            small(f"Flesh, Deep, Instant Death{armor}" + (f" · helmet {character.helmet}" if character.helmet else "")),
            *round_so_far(character, view),
            "",
            *(line for weapon in carried(character)[:-1] for line in weapon_lines(character, weapon)),
            small(f"Unarmed ×{character.melee_damage('Hand-to-Hand')} · armed ×{character.melee_damage('Melee')}"),
            "",
            *(
                f"{bold('Skills')} {', '.join(skills[at : at + SKILLS_A_LINE])}"
                for at in range(0, len(skills), SKILLS_A_LINE)
            ),
            f"{bold('Attributes')} {', '.join(attributes) or 'all 0'}",
            small(f"Health {number(character.health)} · Strength {number(character.strength)}"),
            small(f"Stamina {character.stamina} · System Shock {character.system_shock}"),
            small(
                " · ".join(f"{pace.title()} {character.metres_at(rules, pace)}" for pace in get_args(Pace)[1:]) + " m"
            ),
            *applying((character.experience or character.experience_spent, earned)),
            *map(small, point_lines(rules, character) if not (character.profile or character.experience_spent) else ()),
        ]

    def controls(self, view: TableView) -> list[Control]:
        return roll_menus(self.piece, view)

    def form(self) -> list[Box]:
        wounds = ["wounds flesh", "wounds deep"] if self.piece.id else []
        return [
            Box("Attributes", [attribute.lower() for attribute in ATTRIBUTES]),
            Box("Skills", ["skills"], "One a line, as in: Small Arms 2 (rifles)"),
            Box("Armor", ["armor", "coverage", "helmet", *wounds], "A number, or stock armor such as light flak vest"),
            Box("Weapons", ["weapons"], "One a line: assault rifle, or your own as in: flare gun (dm 5, range 10)"),
        ]

    def appearance(self) -> Appearance:
        return Appearance("person", min(1, (self.piece.wounds.flesh + 2 * self.piece.wounds.deep) / 5))


sheet_of.register(Character, CharacterSheet)


def wound_words(character: Character) -> list[str]:
    wounds = character.wounds

    def count(number: int, stable: int, kind: str) -> str:
        return counted(number, kind) + (
            "" if not stable else " (stable)" if stable == number else f" ({stable} stable)"
        )

    hurt = applying(
        (character.out_of_action, character.out_of_action or ""),
        (wounds.flesh, count(wounds.flesh, wounds.stable_flesh, "Flesh Wound")),
        (wounds.deep, count(wounds.deep, wounds.stable_deep, "Deep Wound")),
    )
    return hurt or ["unhurt"]


def point_lines(rules: HeavyGearRules, character: Character) -> list[str]:
    spent = {
        "character points": costs.character_points(rules, character),
        "skill points": costs.skill_points(rules, character),
    }
    return [
        f"{used} of {budget} {kind}" + (f", {used - budget} over" if used > budget else "")
        for kind, (used, budget) in spent.items()
    ]


def skill_text(skill: Skill) -> str:
    special = f" ({', '.join(skill.specializations)})" if skill.specializations else ""
    return f"{skill.name} {skill.level}{special}"
