"""/map new, import, paint, clear and export."""

import asyncio
from collections.abc import Sequence
from functools import partial
from hashlib import blake2s

import discord
from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.app.big_tables import is_big
from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.files import map_files
from bot.app.files.uploads import read_upload, require_allowed
from bot.app.pictures.drawings import background_of, save_background
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.workers import FILES
from bot.replies.card import Card, CardFile, describe
from bot.replies.markup import code
from cogs.shared import groups
from cogs.shared.map_picture import drawing, marking
from cogs.shared.options import Interaction, Name, Words, download, play, sends
from cogs.shared.wording import applying
from rules.actions.maps import NO_WALL, MapChanged, PaintMap, SetMap
from rules.core.text import counted
from rules.engine.ground.placing import layout
from rules.engine.view import TableView
from rules.map.generating import Land, generate
from rules.map.hex_map import MAX_LEVEL, MAX_SCALE, HexMap
from rules.map.hexes import MAX_SIZE
from rules.map.painting import STRUCTURES
from rules.map.terrain import NAMES

Size = Range[int, 1, MAX_SIZE]
Scale = Range[float, 0.1, float(MAX_SCALE)]
STAND_IN = HexMap.blank(1, 1)  # for checking the right to set a map, before the real one is made
COLUMNS = 20  # over a picture


class MapMaking(commands.GroupCog, group_name="map", group_description=groups.MAP):
    """/map new, import, paint, clear and export."""

    @app_commands.command()
    async def new(
        self,
        interaction: Interaction,
        land: Land = "plains",
        width: Size = 20,
        height: Size = 15,
        seed: Name | None = None,
        scale: Scale | None = None,
    ) -> None:
        """GM: make a map, in place of any that the table has

        Args:
            land: What kind of country, or space. The default is plains
            width: In hexes. The default is 20
            height: In hexes. The default is 15
            seed: Any word. The same word gives the same map
            scale: Metres across a hex, if not the game's usual
        """
        await play(interaction, NewMap(land=land, width=width, height=height, seed=seed, scale=scale))

    @app_commands.command(name="import")
    async def import_(
        self, interaction: Interaction, file: discord.Attachment, columns: Size = COLUMNS, scale: Scale | None = None
    ) -> None:
        """GM: bring a map file, a MegaMek board, or a picture to lay the grid over

        Args:
            file: A .toml or .board file of up to 1 MB, or a picture or an exported .zip of up to 32 MB
            columns: For a picture: how many hexes across. The default is 20
            scale: Metres across a hex, if not the file's or the game's usual
        """
        service = interaction.client.service

        async def work(caller: Caller) -> Sequence[Card]:
            map_files.admit(file.filename, file.size)
            await require_allowed(service, caller, SetMap(how="import", map=STAND_IN))
            read = partial(map_files.read, file.filename, await download(file), columns, scale)
            hex_map, notes, picture = await read_upload(caller, read, advice="Scale it down, or save it as a JPEG.")
            if picture and hex_map.background:
                await save_background(service, caller, hex_map.background, picture)
            return await serve(service, caller, SetMap(how="import", map=hex_map, notes=notes))

        await interaction.client.handler.answer(interaction, work)

    @app_commands.command()
    @sends(PaintMap)
    async def paint(
        self,
        interaction: Interaction,
        hexes: str,
        terrain: Transform[str, Words(NAMES)] | None = None,
        level: Range[int, -MAX_LEVEL, MAX_LEVEL] | None = None,
        road: bool | None = None,
        wall: Transform[str, Words([*STRUCTURES, NO_WALL])] | None = None,
    ) -> None:
        """GM: change the terrain or level of some hexes, or lay a road or walls

        Args:
            hexes: A list such as C3 D4, or a block such as C3-F6
            terrain: What the hexes become
            level: How high they stand
            road: Run a road through them in order, or with False take their roads up
            wall: Build this between each pair of them, as in E1-E2. None pulls it down
        """

    @app_commands.command()
    @sends(SetMap, how="clear")
    async def clear(self, interaction: Interaction) -> None:
        """GM: put the map away, and go back to giving ranges. Any fog lifts"""

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get the map as a file that /map import reads"""
        await play(interaction, ExportMap())


class NewMap(Operation, tag="map.new"):
    """/map new: generate the land away from the event loop, then put it on the table."""

    land: Land
    width: int
    height: int
    seed: str | None = None
    scale: float | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        await require_allowed(service, caller, SetMap(how="new", map=STAND_IN))
        seed = self.seed or blake2s(caller.id.encode(), digest_size=3).hexdigest()
        hex_map = await asyncio.to_thread(generate, self.land, seed, self.width, self.height, self.scale)
        notes = applying((self.land != "blank", f"The seed {seed} makes it again."))
        return await serve(service, caller, SetMap(how="new", map=hex_map, notes=notes))


class ExportMap(Operation, tag="map.export"):
    """/map export."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id)
        hex_map = layout(view).terrain
        picture = await background_of(service, caller.table_id, hex_map)
        write = partial(map_files.write, hex_map, picture)
        file = CardFile(*await (FILES.run(write) if is_big(view) else asyncio.to_thread(write)))
        lines = [f"Ready for {code('/map import')} at any table."]
        return [Card(lines, headline=hex_map.name, files=[file], private=True)]


@describe.register
def _changed(changed: MapChanged, view: TableView) -> Card:
    if view.map is None:
        lines = ["Give ranges, arcs and obscurement yourselves from now."]
        lifted = applying((view.settings.fog == "on", "The fog goes with it: only hidden pieces stay unseen."))
        return Card([*lines, *lifted], headline="The map is put away")
    hex_map = view.map.terrain
    if changed.how == "paint":
        picture = marking(view, changed.hexes)
        return Card(headline=f"{counted(len(changed.hexes), 'hex', 'hexes')} painted", drawing=picture)
    return Card(
        headline=f"{hex_map.name}: {hex_map.width} × {hex_map.height} hexes of {view.scale:g} m",
        lines=[f"Put pieces on it with {code('/map place')}."],
        working=changed.notes,
        facts={"width": hex_map.width, "height": hex_map.height},
        drawing=drawing(view, key=True),
    )
