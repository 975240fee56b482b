"""/undo, and the cards for an undo and a re-roll."""

from discord import app_commands
from discord.ext import commands

from bot.app.corrections import RerollMade, TakeBack, UndoMade
from bot.app.transaction import Played
from bot.replies.card import Card, describe
from bot.replies.markup import regular, struck, who
from cogs.shared.dice import faces
from cogs.shared.options import Interaction, sends
from rules.engine.events import Reminder
from rules.engine.interfaces.announcements import CombatBegan
from rules.engine.payments import ChipsPaid
from rules.engine.pieces.stock import Added
from rules.engine.seats import Seated
from rules.engine.view import TableView


class Corrections(commands.Cog):
    """The /undo command."""

    @app_commands.command()
    @sends(TakeBack)
    async def undo(self, interaction: Interaction) -> None:
        """Take back the last change. Players may take back their own if it rolled no dice"""


@describe.register
def _rerolled(made: RerollMade, view: TableView) -> Card:
    dice = f"{faces(made.was)} to {faces(made.now)}" if made.was else "a die"
    change = f"↻ {who(made.by)} re-rolls {dice} in entry {made.seq}."
    payment = [describe(event, view) for event in made.payment]
    card = describe(_without_old_news(made.played, *map(type, made.payment)), view)
    return card.followed_by([Card([change]), *payment])


def _without_old_news(played: Played, *more: type) -> Played:
    """What was paid or set up the first time doesn't happen again, and its balance is out of date."""
    told = (ChipsPaid, Seated, Added, CombatBegan, Reminder, *more)
    events = tuple(event for event in played.outcome.events if not isinstance(event, told))
    return played._replace(outcome=played.outcome._replace(events=events))


@describe.register
def _undone(made: UndoMade, view: TableView) -> Card:
    step, seconder = made.step, made.by.seconded_by
    if made.restored:
        restored = describe(_without_old_news(made.restored), view)
        detail = Card(["The re-roll is refunded, and this stands again:"]).followed_by([restored])
    else:
        detail = Card([struck(regular(describe(made.was, view).text.partition("\n")[0]))])
    agreed = Card(working=[f"Agreed by {who(seconder)}."] if seconder else [])
    return Card(headline=f"Undone: entry {step.seq}, /{step.command} by {who(step.actor)}").followed_by(
        [detail, agreed]
    )
