"""/privacy."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.privacy import STAND_IN, forfeited, forget, purge, require_right_to_purge
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.exports.personal import export_person
from bot.replies.card import Accent, Card
from bot.replies.fitting import file_cards
from bot.replies.markup import code, side, small, who
from cogs.shared.options import Interaction, play
from rules.core.refusals import NeedsConfirmation
from rules.core.text import counted


class Privacy(commands.GroupCog, group_name="privacy", group_description="See or erase what Adjutant stores"):
    """The /privacy commands."""

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get what Adjutant stores about you, from every table, as a file"""
        await play(interaction, ExportMine())

    @app_commands.command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase your id, name and words from every table. It asks first"""
        await play(interaction, ForgetMe())

    @app_commands.command()
    async def purge(self, interaction: Interaction) -> None:
        """GM or Manage Channels: delete this table and all its logs. It asks first"""
        await play(interaction, PurgeTable())


class ExportMine(Operation, tag="ExportMine"):
    """Everything stored about the caller, as a file."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        files = await export_person(service, caller.actor.id, caller.file_limit)
        note = small(
            "Your shelf, leagues and results, and your seats, pieces and log entries at every table. "
            f"{code('/privacy forget')} erases you."
        )
        return file_cards(Card([note], headline="Your data", private=True), files)


class ForgetMe(Operation, tag="ForgetMe"):
    """Erase the caller from every table, once they confirm it."""

    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if not self.confirmed:
            raise NeedsConfirmation(
                f"Erase you from every table, in every server? You become “{STAND_IN}” in their logs, your labels "
                "and notes are blanked, and you lose your seats, chips, pieces, shelf, leagues and ratings. "
                "This can't be undone.",
                "Forget me",
            )
        erased = await forget(service, caller.actor.id)
        headline = f"You are erased from {counted(erased, 'table')}" if erased else "No table holds anything of yours"
        left = small("Messages and files already posted in Discord stay until somebody deletes them there.")
        return [Card([left], headline=headline, private=True)]


class PurgeTable(Operation, tag="PurgeTable"):
    """Delete the table and its logs, once the caller confirms it."""

    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        forfeit = await _forfeit(service, caller)
        if not self.confirmed:
            await require_right_to_purge(service, caller)
            raise NeedsConfirmation(
                "Delete this table for everybody: its pieces, chips, settings and every session's log? "
                "A thread with no session of its own shares its channel's table. This can't be undone, "
                "so use /log export and /roster export first for anything worth keeping."
                + (" You lose the battle by it." if forfeit else ""),
                "Delete the table",
            )
        await purge(service, caller)
        headline = f"{who(caller.actor)} has deleted this table and its logs"
        return [Card([*forfeit, f"{code('/session start')} begins afresh."], headline=headline, accent=Accent.LOSS)]


async def _forfeit(service: TableService, caller: Caller) -> list[str]:
    """A line on who wins, if the caller is playing a battle here."""
    won = await forfeited(service, caller)
    return [f"{side(won.view, won.side)} wins {won.battle}, as its opponent has thrown it away."] if won else []
