"""/battle history and /battle note."""

from collections.abc import Sequence
from typing import Annotated

from discord import app_commands
from discord.ext import commands
from pydantic import Field

from bot.app.caller import Caller
from bot.app.pictures.replays import step_for
from bot.app.post.sittings import jottings_of, keep_note
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card, CardButton, Drawing, Form, FormField
from bot.replies.markup import code, quoted
from cogs.shared import groups
from cogs.shared.options import Interaction, Text, play

STRIDE = 10  # steps


class LookingBack(commands.GroupCog, group_name="battle", group_description=groups.BATTLE):
    """/battle history and /battle note."""

    @app_commands.command()
    async def history(self, interaction: Interaction) -> None:
        """Go back through the battle step by step, as you knew it"""
        await play(interaction, ShowHistory())

    @app_commands.command()
    async def note(self, interaction: Interaction, text: Text | None = None) -> None:
        """Keep a note on your panel, which only your side sees

        Args:
            text: It takes the place of the last one. Leave it out to have none
        """
        await play(interaction, KeepNote(text=text or ""))


class ShowHistory(Operation, tag="history"):
    """/battle history, and its buttons."""

    battle: str = ""  # its id; without one, the current battle or else the latest
    step: Annotated[int, Field(ge=1)] | None = None  # with none, the latest

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        battle, still, number, steps = await step_for(service, caller, self.battle, view, self.step)
        ways = {
            "Back": number - 1,
            "Forward": number + 1,
            f"{STRIDE} back": number - STRIDE,
            f"{STRIDE} on": number + STRIDE,
        }
        buttons = (
            CardButton(label, ShowHistory(battle=battle.id, step=to)) for label, to in ways.items() if 0 < to <= steps
        )
        return [
            Card(
                [still.caption],
                list(buttons),
                headline=f"{battle.name}: step {number:,} of {steps:,}",
                drawing=Drawing(lambda: still.picture, lambda: [still.caption]),
                private=True,
                edits=self.step is not None,
            )
        ]


class OpenNoteForm(Operation, tag="battle.note-form"):
    """The button for /battle note."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        held = await jottings_of(service, caller, await service.view(caller.table_id, caller.actor.id))
        return [Card(form=Form("A note for your side", KeepNote(), [FormField("Note", "text", held.note)]))]


class KeepNote(Operation, tag="battle.note"):
    """/battle note."""

    text: str = ""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        await keep_note(service, caller, self.text)
        if not self.text:
            return [Card(headline="Your side has no note now", private=True)]
        working = [f"It stays on your side's panel until the battle ends, or the next {code('/battle note')}."]
        return [Card([quoted(self.text)], headline="Noted, for your side alone", working=working, private=True)]
