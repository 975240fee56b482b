"""/map place, hide and reveal, and the line for a sighting."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.replies.card import Card, describe
from bot.replies.fitting import clipped
from bot.replies.markup import bold
from cogs.shared import groups
from cogs.shared.map_picture import drawing
from cogs.shared.options import FacingName, Interaction, PiecesOrSides, sends
from cogs.shared.wording import side_does
from rules.actions.maps import Displaced, PlaceCommand, Placed, RevealCommand
from rules.actions.pieces import HideCommand
from rules.core.text import counted
from rules.engine.ground.fog import Spotted
from rules.engine.view import TableView

ROOM = 1500  # for the list of pieces


class Placing(commands.GroupCog, group_name="map", group_description=groups.MAP):
    """/map place, hide and reveal."""

    @app_commands.command()
    @sends(PlaceCommand)
    async def place(
        self,
        interaction: Interaction,
        piece: Transform[str, PiecesOrSides(own=True)],
        hex: str,
        facing: FacingName | None = None,
    ) -> None:
        """Put a piece on the map. Once combat has begun, moving one this way is a correction

        Args:
            piece: Who. A side, or names with commas, places several
            hex: Such as K7. Several pieces spread out from one hex, or take one each
            facing: N, NE, SE, S, SW or NW. The default is toward the middle
        """

    @app_commands.command()
    @sends(HideCommand, hidden=True)
    async def hide(self, interaction: Interaction, piece: Transform[str, PiecesOrSides(own=True, new=False)]) -> None:
        """Keep a piece secret until it acts, is detected or is revealed

        Args:
            piece: Who. A side, or names with commas, hides several
        """

    @app_commands.command()
    @sends(RevealCommand)
    async def reveal(self, interaction: Interaction, piece: Transform[str, PiecesOrSides(own=True, new=False)]) -> None:
        """Bring a hidden piece into view

        Args:
            piece: Who. A side, or names with commas, reveals several
        """


@describe.register
def _placed(placed: Placed, view: TableView) -> Card:
    first, *others = lines = [f"{p.name} is at {at}" for p, at in zip(placed.pieces, placed.positions, strict=True)]
    card = Card(headline=first, drawing=drawing(view, marked=[at.hex for at in placed.positions]))
    if not others:
        return card
    return card.but(
        headline=f"{counted(len(lines), 'piece')} placed", lines=clipped(lines, ROOM, "/map show has the rest.")
    )


@describe.register
def _displaced(moved: Displaced, view: TableView) -> Card:
    lines = [f"{piece.name} is moved to {at.hex}." for piece, at in zip(moved.pieces, moved.positions, strict=True)]
    return Card(clipped(lines, ROOM, "/map show has the rest."))


@describe.register
def _spotted(spotted: Spotted, view: TableView) -> Card:
    line = side_does(view, spotted.by, f"spots {bold(spotted.piece.name)} at {spotted.hex}.")
    return Card([line], drawing=drawing(view, spotted.piece, marked=[spotted.hex]))
