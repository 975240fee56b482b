"""Rolling from a character's card."""

from collections.abc import Mapping

from bot.app.queries import Query
from bot.replies.card import MAX_OPTIONS, Card, CardButton, Control, Menu
from cogs.heavy_gear.sheets import skill_text
from cogs.shared.sheets import sheet_controls
from rules.actions.roll import RollDiceCommand
from rules.core.text import signed
from rules.engine import names
from rules.engine.permissions import require_control
from rules.engine.view import TableView
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.skill import ATTRIBUTES, KNOWN_SKILLS
from rules.heavy_gear.units.rolling import DERIVED


def _menu(placeholder: str, character: Character, labels: Mapping[str, str], number: int) -> Menu:
    # Each menu needs an id of its own. The chosen value then takes the number's place.
    options = {f'"{name}"': label for name, label in labels.items() if '"' not in name}
    return Menu(placeholder, RollDiceCommand(dice=str(number), piece=character.ref), "dice", options)


@sheet_controls.register
def _roll_menus(character: Character, view: TableView) -> list[Control]:
    best = sorted(character.skills, key=lambda skill: -skill.level)[:MAX_OPTIONS]
    traits: dict[str, str] = {name: f"{name} {signed(character.attribute(name))}" for name in ATTRIBUTES}
    traits |= {name: f"{name} {signed(getattr(character, name.lower()))}" for name in DERIVED}
    return [
        _menu("Roll a skill…", character, {s.name: skill_text(s) for s in sorted(best, key=lambda s: s.name)}, 1),
        _menu("Roll an attribute…", character, traits, 2),
        CardButton("All skills", AllSkills(piece=character.ref)),
    ]


class AllSkills(Query, tag="character.skills"):
    """Every skill in the rules and on the card, in menus that roll them."""

    piece: str

    def render(self, view: TableView) -> Card:
        character = names.existing(view, view.viewer, self.piece, Character)
        require_control(view, view.actor, character)
        every = sorted({*KNOWN_SKILLS, *(skill.name for skill in character.skills)})
        menus = []
        for start in range(0, len(every), MAX_OPTIONS):
            levels = {name: character.skill(name).level for name in every[start : start + MAX_OPTIONS]}
            labels = {name: f"{name} {level}" if level else f"{name}, unskilled" for name, level in levels.items()}
            menus.append(_menu(f"{min(labels)} to {max(labels)}", character, labels, start))
        return Card(controls=menus, headline=f"Roll for {character.name}")
