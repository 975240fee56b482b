"""/roster."""

import asyncio
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.files.rosters import roster_import
from bot.app.queries import Operation, Query
from bot.app.tables import TableService
from bot.replies.card import Card, CardButton, CardFile, describe
from bot.replies.fitting import clipped
from bot.replies.markup import code, player, side, small
from cogs.shared.map_picture import drawing
from cogs.shared.options import Interaction, Side, download, play, sends
from cogs.shared.sheets import at_a_glance
from cogs.shared.wording import sections
from cogs.table.board_layout import by_side, strength
from cogs.table.pieces import piece_buttons
from cogs.table.session import GAMES
from rules.core.piece import Piece, side_player
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.engine.models.settings import Game
from rules.engine.view import TableView
from rules.roster import files
from rules.roster.actions import Imported, ResetRosterCommand, Restored
from rules.roster.exporting import records
from rules.roster.files import RosterFormat

NAMED = 8  # pieces of a side, in an import's reply
ROOM = 700  # for its list of sides, and twice that for its remarks
_WAYS_IN = "Bring some with /add or /roster import, or get an example from /roster template."


class Roster(commands.GroupCog, group_name="roster", group_description="Forces: list them, and keep them in files"):
    """The /roster commands."""

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Every piece that you can see, side by side"""
        await play(interaction, ListRoster())

    @app_commands.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add a force from a spreadsheet or a TOML file. Its pieces become yours

        Args:
            file: An .xlsx, .ods, .csv or .toml file of up to 1 MB. /roster template has examples
        """

        await import_file(interaction, file)

    @app_commands.command()
    async def export(self, interaction: Interaction, format: RosterFormat = "toml") -> None:
        """Get your pieces as a file that /roster import reads. The GM gets every piece

        Args:
            format: toml, the default, or csv for a spreadsheet
        """
        await play(interaction, ExportRoster(form=format))

    @app_commands.command()
    async def template(self, interaction: Interaction, game: Game | None = None, format: RosterFormat = "toml") -> None:
        """Get an example force, to import as it is or to change

        Args:
            game: The default is this table's
            format: toml, the default, or csv for a spreadsheet
        """
        await play(interaction, GetTemplate(play=game, form=format))

    @app_commands.command()
    @sends(ResetRosterCommand)
    async def reset(self, interaction: Interaction, side: Side | None = None) -> None:
        """GM: heal, repair, reload and rally every piece

        Args:
            side: Only this side's
        """


async def import_file(interaction: Interaction, file: discord.Attachment) -> None:
    async def work(caller: Caller) -> Sequence[Card]:
        kind, service = files.admit(file.filename, file.size), interaction.client.service
        return await serve(service, caller, await roster_import(service, caller, kind, await download(file)))

    await interaction.client.handler.answer(interaction, work)


class ListRoster(Query, tag="ListRoster"):
    """Every piece that the caller can see, by side."""

    def render(self, view: TableView) -> Card:
        pieces = view.every(Piece)
        if not pieces:
            raise Refusal(f"There are no pieces in sight. {_WAYS_IN}")
        forces = (
            [strength(view, force), *(at_a_glance(piece, view) + _owner(view, piece) for piece in force)]
            for force in by_side(pieces).values()
        )
        return Card(sections(*forces), headline=f"Roster: {counted(len(pieces), 'piece')}")


def _owner(view: TableView, piece: Piece) -> str:
    """Who plays it, where the side doesn't make that plain."""
    plain = piece.owner in (side_player(piece.side), *view.gms)
    return f" · {player(view, piece.owner)}'s" if piece.owner and not plain else ""


class ExportRoster(Operation, tag="ExportRoster"):
    """The caller's pieces as a file."""

    form: RosterFormat

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        force = await asyncio.to_thread(records, view)
        if not force:
            raise Refusal(f"You have no pieces here to export. {_WAYS_IN}")
        lines = [f"Ready for {code('/roster import')} at any table."]
        if others := len(view.pieces) - len(force):
            lines.append(small(f"Left out: {counted(others, 'piece')} that you don't play."))
        file = CardFile(f"roster.{self.form}", files.write(force, self.form))
        return [Card(lines, headline=counted(len(force), "piece"), files=[file], private=True)]


class GetTemplate(Operation, tag="GetTemplate"):
    """An example force as a file."""

    play: Game | None = None
    form: RosterFormat

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        game = self.play or (await service.view(caller.table_id)).game
        lines = [
            f"Change it, then use {code('/roster import')}.",
            f"A name and a profile are enough for a piece. Any value that {code('/edit')} offers can be a column.",
        ]
        file = CardFile(f"{game}.{self.form}", files.template(game, self.form))
        return [Card(lines, headline=f"An example force for {GAMES[game]}", files=[file], private=True)]


@describe.register
def _imported(imported: Imported, view: TableView) -> Card:
    headline = f"{player(view, imported.by)} imports {counted(len(imported.pieces), 'piece')}"
    sides = [f"{side(view, name)}: {_named(pieces, view)}" for name, pieces in by_side(list(imported.pieces)).items()]
    lines = [
        *clipped(sides, ROOM, "There are more sides."),
        *clipped([small(remark) for remark in imported.remarks], 2 * ROOM, "There is more of the kind."),
    ]
    first, *others = imported.pieces
    buttons = [CardButton("Show roster", ListRoster()), *([] if others else piece_buttons(first, view))]
    card = Card(lines, buttons, {"pieces": len(imported.pieces)}, headline=headline)
    return card.but(drawing=drawing(view)) if any(map(view.position, imported.pieces)) else card


def _named(pieces: Sequence[Piece], view: TableView) -> str:
    def name(piece: Piece) -> str:
        at = view.position(piece)
        return piece.name + (f" at {at}" if at else "") + (" (hidden)" if piece.hidden else "")

    return listed(map(name, pieces), most=NAMED)


@describe.register
def _restored(restored: Restored, view: TableView) -> Card:
    whose = f"side {side(view, restored.side)}" if restored.side else "every piece"
    headline = f"{player(view, restored.by)} resets {whose}"
    return Card(["Wounds, damage, casualties, morale and ammunition are as new."], headline=headline)
