"""The form that /add and /edit open: all of a piece's values at once."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.house_rules import current_view
from bot.app.queries import Operation, Query
from bot.app.tables import TableService
from bot.replies.card import FORM_TEXT_LIMIT, Accent, Card, CardButton, Form, FormField, describe
from bot.replies.markup import bold
from cogs.shared.options import Interaction, play
from cogs.shared.sheets import Box, sheet_of
from rules.actions.adding import AddCommand, Copies
from rules.core.piece import NewPiece, Piece
from rules.core.refusals import Refusal
from rules.core.text import Name, listed
from rules.engine.models.house_rules import HouseRules
from rules.engine.permissions import require_control
from rules.engine.pieces import names
from rules.engine.request import TableRequest
from rules.engine.view import TableView
from rules.roster import forms
from rules.roster.forms import AddFromForm, Revised, RevisePiece

NAME = "Name"


async def add(interaction: Interaction, command: type[AddCommand], name: str | None, **options: Any) -> None:
    """Carry out an /add, or with no name open the form, starting from the other options."""
    request = command(name=name or "Unnamed", **options)
    if name:
        await play(interaction, request)
    else:
        await interaction.client.handler.answer(interaction, partial(_open_form, interaction.client.service, request))


async def _open_form(service: TableService, request: AddCommand, caller: Caller) -> Sequence[Card]:
    start = forms.draft((await current_view(service, caller)).rules, request)
    return await serve(service, caller, PieceForm(start=start, side=request.side, count=request.count))


class EditInForm(Query, tag="edit.form"):
    """Open the form of a piece on the table."""

    piece: str

    def render(self, view: TableView) -> Card:
        piece = names.existing(view, view.viewer, self.piece, Piece)
        require_control(view, view.actor, piece)
        return Card(form=PieceForm(start=piece).form(view.rules))


class PieceForm(Operation, tag="piece.form"):
    """The form for a piece that is on the table, or is yet to join it: to be opened, or as it was submitted."""

    checked_already = ("start",)

    start: NewPiece
    side: Name | None = None
    count: Copies = 1
    typed: dict[str, str | tuple[str, ...]] = {}  # by each input's label
    submitted: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        rules = (await current_view(service, caller)).rules
        if not self.submitted:
            return [Card(form=self.form(rules))]
        try:
            return await serve(service, caller, self._request(rules))
        except Refusal as refusal:
            return [refused_form(refusal, self.but(submitted=False))]

    def form(self, rules: HouseRules) -> Form:
        piece = self.start
        name = str(self.typed.get(NAME, piece.name if piece.id else ""))
        fields = (box_field(rules, piece, box, self.typed) for box in sheet_of(piece).form())
        boxes = [field for field in fields if len(field.value) <= FORM_TEXT_LIMIT]
        title = f"Edit {piece.name}" if piece.id else f"New {piece.noun}"
        request = self.but(typed={}, submitted=True)
        return Form(title, request, [FormField(NAME, NAME, name, required=True), *boxes], field="typed")

    def _request(self, rules: HouseRules) -> TableRequest:
        values = box_values(self.start, sheet_of(self.start).form(), self.typed)
        if not (name := str(self.typed.get(NAME, ""))):
            raise Refusal("It needs a name.")
        changes = forms.changed(rules, self.start, values | {"name": [name]})
        if self.start.id:
            return RevisePiece(piece=self.start.id, values=changes)
        return AddFromForm(draft=self.start, values=changes, side=self.side, count=self.count)


def refused_form(refusal: Refusal, reopen: Operation) -> Card:
    """The refusal with a way back, as Discord has closed the form and would lose all that was typed in it."""
    back = CardButton("Back to the form", reopen, primary=True)
    return Card([str(refusal)], [back], accent=Accent.FAILURE, private=True)


def box_field(rules: HouseRules, piece: Piece, box: Box, typed: Mapping[str, Sequence[str]]) -> FormField:
    """An input that holds what was typed in it before, or else the piece's values."""
    return FormField(
        box.label, box.label, "\n".join(typed.get(box.label, _lines(rules, piece, box))), box.hint, many=True
    )


def box_values(piece: Piece, boxes: Sequence[Box], typed: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """What a submitted form holds, by column."""
    values: dict[str, Sequence[str]] = {}
    for box in boxes:
        if (lines := typed.get(box.label)) is not None:
            first = box.columns[0]
            unnamed = first if box.label.lower().startswith(first) else None  # "15" under Armor is the armor
            values |= {first: lines} if box.is_list else forms.read_values(piece, lines, box.columns, unnamed)
    return values


def _lines(rules: HouseRules, piece: Piece, box: Box) -> list[str]:
    values = forms.written(rules, piece)
    if box.is_list:
        return [piece.notes] if box.columns[0] == "notes" else forms.items(values.get(box.columns[0], "none"))
    return [f"{column} {values[column]}" for column in box.columns]


@describe.register
def _revised(revised: Revised, view: TableView) -> Card:
    return Card(
        headline=f"Corrected: {revised.piece.name}'s {listed((change.column for change in revised.changes), most=3)}",
        lines=[
            f"{change.column} {change.was} → {bold(change.now)}"
            for change in revised.changes
            if change.column != "notes"
        ],
        working=revised.remarks,
    )
