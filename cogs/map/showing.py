"""/map show and /map sight."""

from collections.abc import Sequence

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.pictures.map.picture import SightLine
from bot.replies.card import Accent, Card, CardButton
from bot.replies.markup import bold
from cogs.shared import groups
from cogs.shared.map_picture import End, drawing, line_notes, map_in_words
from cogs.shared.options import AnyPiece, Interaction, play
from cogs.shared.wording import applying
from rules.core.piece import Piece
from rules.core.text import clean, counted
from rules.engine.ground.placing import layout, require_position, standing
from rules.engine.interfaces.ruleset import rulesets
from rules.engine.models.settings import INCH
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.map.layout import Position


class Showing(commands.GroupCog, group_name="map", group_description=groups.MAP):
    """/map show and /map sight."""

    @app_commands.command()
    async def show(self, interaction: Interaction, around: AnyPiece | None = None) -> None:
        """See the map as your side knows it. Under fog only you see the reply

        Args:
            around: A piece or a hex, for a close-up
        """
        await play(interaction, ShowMap(around=around))

    @app_commands.command()
    @app_commands.rename(start="from", end="to")
    async def sight(self, interaction: Interaction, start: AnyPiece, end: AnyPiece) -> None:
        """Measure a line: its range, arcs and obscurement, and whatever blocks it

        Args:
            start: A piece or a hex
            end: A piece or a hex
        """
        await play(interaction, ShowSight(start=start, end=end))


class ShowMap(Operation, tag="map.show"):
    """/map show, and the button that does the same for whoever presses it."""

    around: str | None = None
    private: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        hex_map = layout(view).terrain
        centre = _located(view, self.around) if self.around else None
        secret = self.private or view.fogged or any(piece.hidden for piece, _ in standing(view))
        shown = view if secret else await service.view(caller.table_id)
        picture = drawing(shown, centre.piece, around=[centre.position.hex]) if centre else drawing(shown, key=True)
        headline = f"{hex_map.name}, round {view.round}" if view.round else hex_map.name
        return [Card(map_in_words(shown), headline=headline, drawing=picture, private=secret)]


SHOW_MAP = CardButton("Whole map", ShowMap(private=True))


class ShowSight(Operation, tag="map.sight"):
    """/map sight."""

    start: str
    end: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        start, end = _located(view, self.start), _located(view, self.end)
        near, far = start.position.hex, end.position.hex
        game = next((game for game in rulesets() if game.game == view.game), rulesets()[0])
        blocker, metres = game.blocker(view, near, far), near.distance(far) * view.scale
        length = f"{metres / INCH:g} inches" if view.game == "stargrunt" else f"{metres:,g} m"
        lines = [
            f"Range {bold(counted(near.distance(far), 'hex', 'hexes'))} · {length}",
            *applying((blocker, f"Blocked by {blocker}.")),
            *(note for state in view.games.values() for note in line_notes(state, view, start, end)),
        ]
        card = Card(
            lines,
            headline=f"{start.name} to {end.name}: {'blocked' if blocker else 'an open line'}",
            accent=Accent.of(not blocker),
            drawing=drawing(view, sight=SightLine(near, far, blocker), around=[near, far], shots=(), trails=()),
            private=True,
        )
        return [card]


def _located(view: TableView, typed: str) -> End:
    layout(view)
    if place := names.hex_named(view, view.viewer, typed):
        return End(Position(hex=place))
    piece = names.existing(view, view.viewer, clean(typed), Piece)
    return End(require_position(view, piece), piece)
