"""Empties a menu on the demo's page after each choice, so that the same entry can be chosen again.

The page keeps a choice under its menu's number, and doesn't send one that hasn't changed. A new number starts afresh.
"""

from contextlib import suppress
from itertools import count

import discord
from discord import ui


class MenuEmptier:
    """Renumbers the menus of a card that has been chosen from."""

    def __init__(self) -> None:
        self._numbers = count(1000)  # above any that Discord gives
        self._answered: dict[int, discord.Interaction] = {}

    async def note(self, interaction: discord.Interaction) -> None:
        """A private card can be edited only through the interaction that it answers."""
        if interaction.type is not discord.InteractionType.autocomplete:
            self._answered[interaction.id] = interaction

    async def empty(self, interaction: discord.Interaction) -> None:
        if (card := interaction.message) is None or "values" not in (interaction.data or {}):
            return
        with suppress(discord.HTTPException):  # the choice used the card up, or the card is too old to edit
            if interaction.response.type is not discord.InteractionResponseType.channel_message:
                await interaction.edit_original_response(view=self._renumbered(await interaction.original_response()))
            elif not card.flags.ephemeral:  # it may have changed meanwhile
                await card.edit(view=self._renumbered(await card.fetch()))
            elif card.interaction_metadata and (maker := self._answered.get(card.interaction_metadata.id)):
                await maker.followup.edit_message(card.id, view=self._renumbered(card))

    def _renumbered(self, card: discord.Message) -> ui.View | ui.LayoutView:
        view = (ui.LayoutView if card.flags.components_v2 else ui.View).from_message(card)
        for item in view.walk_children():
            if isinstance(item, ui.Select | ui.UserSelect):
                item.id = next(self._numbers)
        view.stop()
        return view
