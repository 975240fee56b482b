"""/add spacecraft, and how one reads on its sheet, in its form and on the map."""

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.replies.markup import bold
from cogs.heavy_gear.vehicle_sheet import VehicleSheet
from cogs.shared import groups
from cogs.shared.options import Copies, Interaction, Name, Profiles, Side, Text
from cogs.shared.sheets import Appearance, Box, sheet_of
from cogs.table.forms import add
from rules.core.text import counted
from rules.heavy_gear.models.crew_quality import Crew
from rules.heavy_gear.space.adding import AddSpacecraftCommand
from rules.heavy_gear.space.spacecraft import SHIP, Spacecraft

HEAVY = 8  # an exo-armor's Size


class AddingSpacecraft(commands.GroupCog, group_name="add", group_description=groups.ADD):
    """/add spacecraft."""

    @app_commands.command()
    async def spacecraft(
        self,
        interaction: Interaction,
        name: Name | None = None,
        profile: Transform[str, Profiles(Spacecraft)] | None = None,
        side: Side | None = None,
        count: Copies = 1,
        hidden: bool = False,
        crew: Crew | None = None,
        weapons: Text | None = None,
        armor: Range[int, 1, 9999] | None = None,
        thrust: Range[int, 0, 10] | None = None,
    ) -> None:
        """Heavy Gear: add an exo-armor or a ship

        Args:
            name: Its name, or a stock one. Leave it out to fill in a form
            profile: A stock one to start from
            side: If not your own
            count: How many, numbered
            hidden: Keep it secret until it acts or is detected
            crew: The default is Qualified
            weapons: Stock ones, such as: MAC, railgun
            armor: Base armor
            thrust: How many hexes from its drift it can end a move
        """
        options = {"profile": profile, "side": side, "count": count, "hidden": hidden, "weapons": weapons}
        values = {"crew": crew, "armor": armor, "thrust": thrust}
        await add(interaction, AddSpacecraftCommand, name, **options, values=values)


class SpacecraftSheet(VehicleSheet[Spacecraft]):
    """A vehicle's, with thrust and velocity in place of speeds."""

    def motion(self) -> str:
        craft = self.piece
        if legs := craft.velocity.legs:
            return f"velocity {' + '.join(f'{hexes} {way}' for way, hexes in legs.items())}"
        return f"moved {counted(craft.hexes_moved, 'hex', 'hexes')}" if craft.hexes_moved else "at rest"

    def rated_speeds(self) -> str:
        return f"{bold('Thrust')} {self.piece.current_thrust}"

    def form(self) -> list[Box]:
        velocity = ["velocity southeast", "velocity south"] if self.piece.id else []
        flight = Box("Thrust", ["thrust", *velocity], "In hexes a round")
        return [flight if "walk top" in box.columns else box for box in super().form()]

    def appearance(self) -> Appearance:
        craft = self.piece
        kind = "ship" if craft.size >= SHIP else "heavy exo" if craft.size >= HEAVY else "exo"
        velocity = craft.velocity
        drift = (velocity.southeast, velocity.half_rows) if velocity.speed and not craft.out_of_action else None
        return super().appearance()._replace(kind=kind, drift=drift)


sheet_of.register(Spacecraft, SpacecraftSheet)
