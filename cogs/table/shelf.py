"""/character: importing pieces, and each person's shelf of them."""

from collections.abc import Sequence

import discord
from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.app import shelf
from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card, Menu, in_runs, told_apart
from bot.replies.markup import bold, code
from cogs.shared import groups
from cogs.shared.options import Interaction, OwnPiece, Shelved, play, sends
from cogs.table.roster import import_file
from cogs.table.saving import SavePiece
from rules.actions.adding import AddCopy

SavedName = Transform[str, Shelved(shelf.saved)]


class Shelf(commands.GroupCog, group_name="character", group_description=groups.CHARACTER):
    """The /character commands, apart from new."""

    @app_commands.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Bring a character from the Character Builder, Foundry or a spreadsheet

        Args:
            file: A .json, .xlsx, .ods, .csv or .toml file of up to 1 MB
        """
        await import_file(interaction, file)

    @app_commands.command()
    @sends(SavePiece)
    async def save(self, interaction: Interaction, piece: OwnPiece | None = None) -> None:
        """Keep a copy of a character or vehicle on your shelf, for any channel or server

        Args:
            piece: Which, if not your usual character
        """

    @app_commands.command()
    async def load(self, interaction: Interaction, name: SavedName) -> None:
        """Put a copy from your shelf on this table

        Args:
            name: Which
        """
        await play(interaction, LoadPiece(name=name))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """What is on your shelf"""
        await play(interaction, ListShelf())

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: SavedName) -> None:
        """Take one off your shelf. Its copies on tables stay

        Args:
            name: Which
        """
        await play(interaction, DeletePiece(name=name))


class LoadPiece(Operation, tag="shelf.load"):
    """Add a copy of one of the caller's saved pieces."""

    name: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        return await serve(service, caller, AddCopy(piece=await shelf.find(service, caller.actor.id, self.name)))


class ListShelf(Operation, tag="shelf.list"):
    """The caller's saved pieces, with menus that load them."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        pieces = await shelf.saved(service, caller.actor.id)
        if not pieces:
            ways = f"Make one with {code('/character new')} or {code('/character import')}, then save it."
            return [Card([ways], headline="Your shelf is empty", private=True)]
        menus = told_apart(
            Menu("Load…", LoadPiece(name=""), "name", {piece.name: piece.name for piece in run})
            for run in in_runs(pieces)
        )
        lines = [f"{bold(piece.name)} · {piece.profile or piece.noun}" for piece in pieces]
        return [Card(lines, menus, headline=f"Your shelf: {len(pieces)} of {shelf.MAX_SAVED}", private=True)]


class DeletePiece(Operation, tag="shelf.delete"):
    """Delete one of the caller's saved pieces."""

    name: str
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        piece = await shelf.delete(service, caller.actor.id, self.name, confirmed=self.confirmed)
        return [Card(["Its copies on tables stay."], headline=f"{piece.name} is off your shelf", private=True)]
