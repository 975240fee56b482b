"""/smoke, in either game."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.shared.options import Interaction, Pieces, sends
from rules.actions.smoke import LaySmokeCommand


class Smoke(commands.Cog):
    """The /smoke command."""

    @app_commands.command()
    @sends(LaySmokeCommand)
    async def smoke(
        self,
        interaction: Interaction,
        unit: Transform[str, Pieces(own=True, new=False)] | None = None,
        hex: str | None = None,
    ) -> None:
        """Lay smoke: a Heavy Gear vehicle's charge, or a Stargrunt squad's action

        Args:
            unit: Which vehicle or squad, if not your usual one
            hex: One near it, if not its own
        """
