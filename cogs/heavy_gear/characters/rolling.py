"""Rolling from a character's card."""

from collections.abc import Mapping

from bot.app.queries import Query
from bot.replies.card import MAX_OPTIONS, Card, CardButton, Control, Menu, in_runs, told_apart
from rules.actions.roll import RollDiceCommand
from rules.core.text import signed
from rules.engine.permissions import require_control
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.skill import ATTRIBUTES, KNOWN_SKILLS, Skill
from rules.heavy_gear.units.rolling import DERIVED


def _menu(placeholder: str, character: Character, labels: Mapping[str, str]) -> Menu:
    options = {f'"{name}"': label for name, label in labels.items() if '"' not in name}
    return Menu(placeholder, RollDiceCommand(dice="", piece=character.ref), "dice", options)


def _ways_to_roll(view: TableView, skill: Skill) -> dict[str, str]:
    """Labels by the words to roll: the skill alone, and then with each specialization."""
    plain = f"{skill.name} {skill.level}" if skill.level else f"{skill.name}, unskilled"
    bonus = signed(rules_of(view).characters.specialization_bonus)
    special = {f"{skill.name}({each})": f"{plain} ({each}) {bonus}" for each in skill.specializations}
    return {skill.name: plain} | special


def roll_menus(character: Character, view: TableView) -> list[Control]:
    by_level = sorted(character.skills, key=lambda skill: -skill.level)
    best = [way for skill in by_level for way in _ways_to_roll(view, skill).items()][:MAX_OPTIONS]
    traits: dict[str, str] = {name: f"{name} {signed(character.attribute(name))}" for name in ATTRIBUTES}
    traits |= {name: f"{name} {signed(getattr(character, name.lower()))}" for name in DERIVED}
    menus = [_menu("Roll a skill…", character, dict(sorted(best))), _menu("Roll an attribute…", character, traits)]
    return [*told_apart(menus), CardButton("All skills", AllSkills(piece=character.ref))]


class AllSkills(Query, tag="character.skills"):
    """Every skill in the rules and on the card, in menus that roll them."""

    piece: str

    def render(self, view: TableView) -> Card:
        character = names.existing(view, view.viewer, self.piece, Character)
        require_control(view, view.actor, character)
        named = sorted({*KNOWN_SKILLS, *(skill.name for skill in character.skills)})
        every = [way for name in named for way in _ways_to_roll(view, character.skill(name).but(name=name)).items()]
        menus = (_menu(f"{min(labels)} to {max(labels)}", character, labels) for labels in map(dict, in_runs(every)))
        return Card(controls=told_apart(menus), headline=f"Roll for {character.name}")
