"""/xp."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.markup import code
from cogs.heavy_gear.options import CharacterGroup, OwnCharacter
from cogs.shared.options import Interaction, Suggested, Text, piece_given, sends
from cogs.shared.wording import own_words
from cogs.table.saving import SavePiece
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.characters.experience import (
    MAX_AWARD,
    AwardExperienceCommand,
    ExperienceAwarded,
    Improved,
    SpendExperienceCommand,
)
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.skill import ATTRIBUTES, KNOWN_SKILLS


class _Traits(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        character = piece_given(view, given.piece, Character)
        return [*(skill.name for skill in (character.skills if character else ())), *ATTRIBUTES, *KNOWN_SKILLS]


class Experience(commands.GroupCog, group_name="xp", group_description="Heavy Gear: experience"):
    """The /xp commands."""

    @app_commands.command()
    @sends(AwardExperienceCommand)
    async def award(
        self,
        interaction: Interaction,
        count: Range[int, 1, MAX_AWARD],
        who: CharacterGroup | None = None,
        reason: Text = "",
    ) -> None:
        """GM: award experience

        Args:
            count: How much, for each
            who: Characters or sides, with commas. The default is the players' characters
            reason: What earned it
        """

    @app_commands.command()
    @sends(SpendExperienceCommand)
    async def spend(
        self, interaction: Interaction, trait: Transform[str, _Traits], piece: OwnCharacter | None = None
    ) -> None:
        """Raise a skill or an attribute by one, or buy a specialization

        Args:
            trait: Such as Dodge, AGI, or for a specialization: Small Arms (rifles)
            piece: Whose, if not your usual character's
        """


@describe.register
def _awarded(awarded: ExperienceAwarded, view: TableView) -> Card:
    earners = [character.name for character in awarded.characters]
    totals = listed((f"{each.name} has {each.experience}" for each in awarded.characters), most=12)
    times = rules_of(view).characters.complex_multiplier
    return Card(
        headline=f"{listed(earners, most=4)} {'each earn' if earners[1:] else 'earns'} {awarded.count} XP",
        lines=[*own_words(awarded.reason), f"{totals}."],
        working=[f"{code('/xp spend')} raises a skill for its new level², ×{times} if it is complex."],
        accent=Accent.SUCCESS,
        facts={"experience": {each.name: each.experience for each in awarded.characters}},
    )


@describe.register
def _improved(improved: Improved, view: TableView) -> Card:
    character = improved.character
    return Card(
        headline=f"{character.name} gains {improved.gain}",
        lines=[f"{improved.cost} XP spent, {character.experience} left."],
        controls=[CardButton("Save to shelf", SavePiece(piece=character.ref))],
        accent=Accent.SUCCESS,
        facts={"cost": improved.cost, "experience": {character.name: character.experience}},
    )
