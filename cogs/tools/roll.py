"""/roll."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.shared.options import Interaction, Pieces, PiecesOrSides, Spend, Text, sends, staked
from rules.actions.roll import RollDiceCommand
from rules.engine.checks import skills


class Rolling(commands.Cog):
    """The /roll command."""

    @app_commands.command()
    @staked
    @sends(RollDiceCommand)
    async def roll(
        self,
        interaction: Interaction,
        dice: Text,
        vs: Text | None = None,
        label: Text | None = None,
        chips: Spend = 0,
        points: Spend = 0,
        piece: Transform[str, PiecesOrSides(skills().kind, own=True)] | None = None,
        hidden: bool = False,
        against: Transform[str, Pieces(skills().kind)] | None = None,
    ) -> None:
        """Roll Silhouette dice, a skill, a sum or Stargrunt dice

        Args:
            dice: Such as 3+1, dodge, 3+1 vs 5, 2d6+1 or d8 d10 vs d6
            vs: A threshold to beat, or an opposing roll
            label: What the roll is for
            piece: Whose skill to roll, if not your usual character's. A side or a list rolls for each
            hidden: Show it only to you and the GM
            against: Who resists, as in theatrics vs human perception
        """
