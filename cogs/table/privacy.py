"""/privacy."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.privacy import STAND_IN, forget
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.exports.personal import export_person
from bot.replies.card import Card
from bot.replies.markup import bold, code, small, who
from bot.store import erasure, tables
from bot.store.database import Database
from cogs.shared.options import Interaction, play
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import counted


class Privacy(commands.GroupCog, group_name="privacy", group_description="See or erase what Adjutant stores"):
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
    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        files = await export_person(service, caller.actor.id, caller.file_limit)
        note = small(f"Your seats, pieces and log entries at every table. {code('/privacy forget')} erases you.")
        return [Card([f"{bold('Your data')} · {file.name}", note], files=[file], private=True) for file in files]


class ForgetMe(Operation, tag="ForgetMe"):
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if not self.confirmed:
            raise NeedsConfirmation(
                f"Erase you from every table, in every server? You become “{STAND_IN}” in their logs, your labels "
                "and notes are blanked, and you lose your seats, chips and pieces. This can't be undone.",
                "Forget me",
            )
        erased = await forget(service, caller.actor.id)
        headline = f"You are erased from {counted(erased, 'table')}." if erased else "No table holds anything of yours."
        left = small("Messages and files already posted in Discord stay until somebody deletes them there.")
        return [Card([bold(headline), left], private=True)]


class PurgeTable(Operation, tag="PurgeTable"):
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.exclusive(caller.table_id):
            await _require_right_to_purge(service.database, caller)
            if not self.confirmed:
                raise NeedsConfirmation(
                    "Delete this table for everybody: its pieces, chips, settings and every session's log? "
                    "A thread with no session of its own shares its channel's table. This can't be undone, "
                    "so use /log export and /roster export first for anything worth keeping.",
                    "Delete the table",
                )
            await erasure.delete_table(service.database, caller.table_id)
        headline = bold(f"{who(caller.actor)} has deleted this table and its logs.")
        return [Card([headline, f"{code('/session start')} begins afresh."])]


async def _require_right_to_purge(database: Database, caller: Caller) -> None:
    """A manager needs nothing from the table's state, which may be damaged."""
    if await erasure.state(database, caller.table_id) is None:
        raise Refusal("Nothing is stored for this table, so there is nothing to delete.")
    if caller.actor.manager:
        return
    table = (await tables.load(database, caller.table_id)).table
    if caller.actor.id not in table.gms:
        raise Refusal("Only the GM or somebody with Manage Channels can delete a table. /privacy forget erases you.")
    # Anybody can start a session as its GM, which must not give them other people's campaigns.
    if await erasure.sessions_joined(database, caller.table_id, caller.actor.id) < table.sessions_played:
        raise Refusal("This table holds sessions that you had no part in. Ask somebody with Manage Channels.")
