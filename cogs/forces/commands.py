"""/force."""

import asyncio
from collections.abc import Sequence
from pathlib import PurePosixPath

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.app import forces
from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.files.rosters import force_import
from bot.app.house_rules import current_view
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card, CardButton, CardFile, Form, FormField, Menu
from bot.replies.fitting import clipped
from bot.replies.markup import bold, code
from cogs.forces.builder import Build, builder, force_card
from cogs.forces.wording import tally
from cogs.shared.options import Interaction, Name, Shelved, download, play
from rules.core import text
from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME, clean, fold
from rules.roster import files
from rules.roster.files import RosterFormat
from rules.roster.forces import GAME_NAMES, MAX_POINTS, MIN_POINTS, USUAL_POINTS, ForceGame, Points, SavedForce, records

REMARKS_ROOM = 400  # characters


ForceName = Transform[str, Shelved(forces.saved)]
Limit = Range[int, MIN_POINTS, MAX_POINTS]


class Forces(commands.GroupCog, group_name="force", group_description="Your own forces, for battles in any server"):
    """The /force commands."""

    @app_commands.command()
    async def new(
        self, interaction: Interaction, name: Name, game: ForceGame | None = None, points: Limit = USUAL_POINTS
    ) -> None:
        """Build a force by taps

        Args:
            name: What to call it
            game: tactical is Heavy Gear. The default is this table's
            points: The limit to build to. The default is 2,500
        """
        await play(interaction, NewForce(name=name, play=game, points=points))

    @app_commands.command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment, name: Name | None = None) -> None:
        """Save a force from a spreadsheet or a TOML file

        Args:
            file: An .xlsx, .ods, .csv or .toml roster of up to 20 pieces. /roster template has examples
            name: What to call it. The default is the file's name
        """

        async def work(caller: Caller) -> Sequence[Card]:
            kind, service = files.admit(file.filename, file.size), interaction.client.service
            stem = clean(PurePosixPath(file.filename).stem.replace("_", " "))[:MAX_NAME]
            called = NewForce(name=name or (stem if fold(stem) else "My force")).name
            force, remarks = await force_import(service, caller, kind, await download(file), called)
            return await serve(service, caller, SaveForce(force=force, remarks=remarks))

        await interaction.client.handler.answer(interaction, work)

    @app_commands.command()
    async def export(self, interaction: Interaction, name: ForceName, format: RosterFormat = "toml") -> None:
        """Get a force as a file that /force import and /roster import read

        Args:
            name: Which
            format: toml, the default, or csv for a spreadsheet
        """
        await play(interaction, ExportForce(name=name, form=format))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Your forces, and what each costs"""
        await play(interaction, ListForces())

    @app_commands.command()
    async def show(self, interaction: Interaction, name: ForceName) -> None:
        """A force's pieces, weapons and prices

        Args:
            name: Which
        """
        await play(interaction, ShowForce(name=name))

    @app_commands.command()
    async def edit(self, interaction: Interaction, name: ForceName, points: Limit | None = None) -> None:
        """Change a force by taps. Battles that it is in keep their copies

        Args:
            name: Which
            points: A new limit to build to
        """
        await play(interaction, EditForce(name=name, points=points))

    @app_commands.command()
    async def delete(self, interaction: Interaction, name: ForceName) -> None:
        """Delete a force. Battles that it is in keep their copies

        Args:
            name: Which
        """
        await play(interaction, DeleteForce(name=name))


class NewForce(Operation, tag="force.new"):
    """Save an empty force, and open its builder."""

    name: text.Name
    play: ForceGame | None = None
    points: Points = USUAL_POINTS
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await current_view(service, caller)
        game = self.play or ("stargrunt" if view.game == "stargrunt" else "tactical")
        force = SavedForce(name=self.name, game=game, points=self.points)
        await forces.add(service, caller.actor.id, force, confirmed=self.confirmed)
        return [await asyncio.to_thread(builder, await forces.priced(force, view.rules))]


class OpenForceForm(Operation, tag="force.form"):
    """Open the form for a new force."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        fields = [
            FormField("Name", "name", required=True),
            FormField("Game", "play", "tactical", required=True, options=GAME_NAMES),
            FormField("Points", "points", str(USUAL_POINTS), "The limit to build to", required=True),
        ]
        return [Card(form=Form("New force", NewForce(name="force"), fields))]


class SaveForce(Operation, tag="force.save"):
    """Save a force that has been read from a file."""

    checked_already = ("force",)

    force: SavedForce
    remarks: tuple[str, ...] = ()
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        priced = await forces.priced(self.force, (await current_view(service, caller)).rules)
        await forces.add(service, caller.actor.id, self.force, confirmed=self.confirmed)
        card = force_card(priced)
        return [card.but(working=[*clipped(self.remarks, REMARKS_ROOM, "There is more of the kind."), *card.working])]


class _AboutAForce(Operation):
    name: str

    async def found(self, service: TableService, caller: Caller) -> forces.Priced:
        force = await forces.find(service, caller.actor.id, self.name)
        return await forces.priced(force, (await current_view(service, caller)).rules)


class ShowForce(_AboutAForce, tag="force.show"):
    """One of the caller's forces, in full."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        return [force_card(await self.found(service, caller))]


class EditForce(_AboutAForce, tag="force.edit"):
    """Open a force's builder."""

    points: Points | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if self.points:
            name = (await forces.find(service, caller.actor.id, self.name)).name
            async with forces.editing(service, caller.actor.id, name) as force:
                await forces.save(service, caller.actor.id, force.but(points=self.points))
        return [await asyncio.to_thread(builder, await self.found(service, caller))]


class ExportForce(_AboutAForce, tag="force.export"):
    """One of the caller's forces as a roster file."""

    form: RosterFormat

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        priced = await self.found(service, caller)
        if not priced.pieces:
            raise Refusal(f"{priced.force.name} has no pieces yet. /force edit adds some.")
        stem = "_".join("".join(c if c.isalnum() else " " for c in priced.force.name).split()) or "force"
        file = CardFile(f"{stem}.{self.form}", files.write(records(priced.rules, priced.pieces), self.form))
        lines = [f"Change any value in it, then use {code('/force import')}."]
        return [Card(lines, headline=f"{priced.force.name}: {tally(priced)}", files=[file], private=True)]


class DeleteForce(_AboutAForce, tag="force.delete"):
    """Delete one of the caller's forces."""

    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        force = await forces.delete(service, caller.actor.id, self.name, confirmed=self.confirmed)
        return [Card(["Battles that it is in keep their copies."], headline=f"{force.name} is deleted", private=True)]


class ListForces(Operation, tag="force.list"):
    """The caller's forces, with a menu that opens them."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        rules = (await current_view(service, caller)).rules
        saved = [await forces.priced(force, rules) for force in await forces.saved(service, caller.actor.id)]
        lines = [f"{bold(it.force.name)} · {GAME_NAMES[it.force.game]} · {tally(it)}" for it in saved]
        menu = Menu("Open…", Build(name="", do="done"), "name", {it.force.name: it.force.name for it in saved})
        return [
            Card(
                lines or [f"Build one here, or bring a spreadsheet's with {code('/force import')}."],
                [menu, CardButton("New force", OpenForceForm(), primary=True)],
                headline=f"Your forces: {len(saved)} of {forces.MAX_FORCES}" if saved else "You have no forces yet",
                private=True,
            )
        ]
