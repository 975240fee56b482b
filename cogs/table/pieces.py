"""/show, /edit, /remove and /assign, for the pieces of either game."""

from collections.abc import Iterable

from discord import app_commands
from discord.app_commands import Namespace, Transform
from discord.ext import commands

from bot.app.queries import Query
from bot.replies.card import Accent, Card, CardButton, describe
from bot.replies.fitting import clipped
from bot.replies.markup import bold, code, italic, player, side, small
from cogs.shared.options import (
    Group,
    Interaction,
    OwnPiece,
    Pieces,
    PiecesOrSides,
    Player,
    Side,
    Suggested,
    piece_given,
    play,
    sends,
)
from cogs.shared.sheets import sheet_of
from cogs.shared.wording import sentence
from cogs.table.forms import EditInForm
from cogs.table.saving import SavePiece
from rules.actions.adding import PiecesAdded
from rules.actions.pieces import (
    Assigned,
    AssignPieceCommand,
    Edited,
    EditPieceCommand,
    Removed,
    RemovePieceCommand,
    TakeProfile,
)
from rules.actions.several import Several, for_each
from rules.core.piece import OPPOSITION, Piece
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import counted, listed
from rules.engine.pieces import fields, names, stock
from rules.engine.view import TableView

ROOM = 2000  # for a list of changes


class Fields(Suggested):
    """Suggests the fields of the piece named."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        piece = piece_given(view, given.piece, Piece)
        return fields.cells(piece) if piece else ()


class FieldValues(Suggested):
    """Suggests a field's present value, and any others if they are few."""

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        piece = piece_given(view, given.piece, Piece)
        if piece is None:
            return ()
        cell = fields.cells(piece)[fields.find_cell(piece, given.field or "")]
        return [cell.text, *map(fields.shown, (True, False) if isinstance(cell.value, bool) else cell.choices)]


class PieceCards(commands.Cog):
    """The /show, /edit, /remove and /assign commands."""

    @app_commands.command()
    async def show(self, interaction: Interaction, piece: Transform[str, Pieces]) -> None:
        """See a piece's card, or a stock profile

        Args:
            piece: Its name
        """
        await play(interaction, ShowPiece(piece=piece))

    @app_commands.command()
    async def edit(
        self,
        interaction: Interaction,
        piece: OwnPiece,
        field: Transform[str, Fields] | None = None,
        value: Transform[str, FieldValues] | None = None,
    ) -> None:
        """Correct any value on a piece's card. The correction is logged

        Args:
            piece: Its name
            field: Which value, such as agi, Dodge or LAC ammo. Leave it out to fill in a form
            value: What it should be
        """
        if field and value:
            await play(interaction, EditPieceCommand(piece=piece, field=field, value=value))
        elif field or value:
            raise Refusal("Give both a field and its value, or leave both out to fill in a form.")
        else:
            await play(interaction, EditInForm(piece=piece))

    @app_commands.command()
    @sends(RemovePieceCommand)
    async def remove(self, interaction: Interaction, piece: Transform[str, PiecesOrSides(own=True, new=False)]) -> None:
        """Take a piece off the table

        Args:
            piece: Its name. A side, or names with commas, removes several
        """

    @app_commands.command()
    @sends(AssignPieceCommand)
    async def assign(
        self,
        interaction: Interaction,
        piece: Group,
        player: Player | None = None,
        side: Side | None = None,
    ) -> None:
        """GM: give a piece to a player, or move it to another side

        Args:
            piece: Its name. A side, or names with commas, assigns several
            player: Its new owner. It joins their side unless you name another
            side: Its new side
        """


def _allegiance(view: TableView, piece: Piece) -> str:
    owner = f", played by {player(view, piece.owner)}" if piece.owner else ""
    return f"side {side(view, piece.side)}{owner}"


def _edit_button(piece: Piece) -> CardButton:
    return CardButton("Edit", EditInForm(piece=piece.ref))


class ShowPiece(Query, tag="ShowPiece"):
    """A piece's sheet, as far as the caller may read it, or a stock profile."""

    piece: str

    def render(self, view: TableView) -> Card:
        piece = self._find(view)
        sheet = sheet_of(piece)
        if not piece.id:
            return Card(
                [small("Stock profile"), *sheet.open_lines(view), "", *sheet.private_lines(view)], headline=piece.name
            )
        lines = [small(sentence(_allegiance(view, piece))), *sheet.open_lines(view)]
        accent = Accent.LOSS if piece.out_of_action else Accent.HARM if piece.is_hurt else Accent.PLAIN
        card = Card(lines, headline=piece.name + (" (hidden)" if piece.hidden else ""), accent=accent)
        if view.reads(piece):
            notes = ["", f"{bold('Notes')} {piece.notes}"] if piece.notes else []
            controls = [*sheet.controls(view), _edit_button(piece)] if view.controls(piece) else []
            return card.followed_by([Card(["", *sheet.private_lines(view), *notes], controls)])
        return card.but(working=["The rest of its card is its owner's secret."])

    def _find(self, view: TableView) -> Piece:
        try:
            return names.existing(view, view.viewer, self.piece, Piece)
        except NeedsChoice:
            raise
        except Refusal:
            if profile := names.from_stock(view, self.piece, Piece):
                return profile
            raise


@describe.register
def _added(added: PiecesAdded, view: TableView) -> Card:
    first, *others = added.pieces
    names = f"{first.name} to {others[-1].name}" if len(others) > 2 else listed(p.name for p in added.pieces)
    based = f"{first.profile}, " if first.profile and not first.name.startswith(first.profile) else ""
    card = Card(
        headline=f"{names} {'join' if others else 'joins'} the table",
        lines=[sentence(based + _allegiance(view, first))],
        controls=piece_buttons(first, view),
    )
    if not stock.is_blank(first):
        return card
    profile = stock.nearest(view.rules, first)
    takes = for_each(TakeProfile(piece=piece.id, profile=profile) for piece in added.pieces)
    blank = f"No stock {first.noun} has that name, so its card is blank. {italic('Edit')} opens a form for it."
    return card.followed_by([Card([blank], [CardButton(f"Use {profile}'s values", takes)])])


def piece_buttons(piece: Piece, view: TableView) -> list[CardButton]:
    keep = (
        [CardButton("Save to shelf", SavePiece(piece=piece.ref))]
        if view.game == "rpg" and piece.side != OPPOSITION
        else []
    )
    return [CardButton("Show card", ShowPiece(piece=piece.ref)), _edit_button(piece), *keep]


@describe.register
def _several(several: Several, view: TableView) -> Card:
    cards = [describe(result, view) for result in several.results]
    lines = clipped([" · ".join([card.headline, *card.lines]) for card in cards], ROOM, "/roster list shows the rest.")
    working = dict.fromkeys(line for card in cards for line in card.working)
    return Card(lines, headline=counted(len(cards), "change"), working=list(working), accent=cards[0].accent)


@describe.register
def _edited(edited: Edited, view: TableView) -> Card:
    if edited.field == "notes":  # they are part of a card that not everybody may read
        return Card(headline=f"{edited.piece.name}'s notes are changed")
    if edited.field == "hidden":
        return Card(headline=f"{edited.piece.name} is {'hidden' if edited.piece.hidden else 'revealed'}")
    return Card(headline=f"Corrected: {edited.piece.name}'s {edited.field}, {edited.was} → {edited.now}")


@describe.register
def _removed(removed: Removed, view: TableView) -> Card:
    return Card(headline=f"{removed.piece.name} leaves the table", working=[f"{code('/undo')} brings it back."])


@describe.register
def _assigned(assigned: Assigned, view: TableView) -> Card:
    return Card([sentence(_allegiance(view, assigned.piece))], headline=f"{assigned.piece.name} is reassigned")
