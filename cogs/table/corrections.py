"""/undo, and how an undo or a re-roll reads."""

from discord import app_commands
from discord.ext import commands

from bot.app import old_buttons  # noqa: F401  # registers their tags
from bot.app.corrections import RerollMade, TakeBack, UndoMade
from bot.replies.card import Card, describe
from bot.replies.markup import bold, small, struck, who
from cogs.shared.dice import faces
from cogs.shared.options import Interaction, play
from rules.engine.view import TableView


class Corrections(commands.Cog):
    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last change. Players may take back their own if it rolled no dice"""
        await play(interaction, TakeBack())


@describe.register
def _rerolled(made: RerollMade, view: TableView) -> Card:
    change = f"{who(made.by)} re-rolls {faces(made.was)} to {faces(made.now)} in entry {made.seq}."
    payment = [describe(event, view) for event in made.payment]
    return describe(made.played, view).followed_by([Card([f"↻ {change}"]), *payment])


@describe.register
def _undone(made: UndoMade, view: TableView) -> Card:
    step, seconder = made.step, made.by.seconded_by
    headline = f"{bold(f'Undone: entry {step.seq}')}, /{step.command} by {who(step.actor)}."
    if made.restored:
        detail = Card(["The re-roll is refunded, and this stands again:"]).followed_by([describe(made.restored, view)])
    else:
        detail = Card([struck(describe(made.was, view).lines[0])])
    return Card([headline]).followed_by([detail, Card([small(f"Agreed by {who(seconder)}.")] if seconder else [])])
