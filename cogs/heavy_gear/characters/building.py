"""/character new: a draft that its player fills in, a form at a time, with its cost in view."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card, CardButton, Form, FormField
from bot.replies.markup import bold, small
from cogs.heavy_gear.characters.sheet import point_lines
from cogs.shared import groups
from cogs.shared.options import Interaction, play
from cogs.shared.sheets import Box, sheet_of
from cogs.table.forms import NAME, box_field, box_values, refused_form
from cogs.table.saving import saved
from rules.actions.adding import AddCopy
from rules.core.piece import NewPiece
from rules.core.refusals import Refusal
from rules.core.text import listed, signed
from rules.engine.view import TableView
from rules.heavy_gear.characters import costs
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models.character import Character
from rules.roster import forms

Part: TypeAlias = Literal["Attributes", "Skills", "Equipment"]
_BLANK = Character(name="Unnamed")


class Building(commands.GroupCog, group_name="character", group_description=groups.CHARACTER):
    """/character new."""

    @app_commands.command()
    async def new(self, interaction: Interaction) -> None:
        """Build a character in forms, with the points used beside the budget"""
        await play(interaction, FillIn(part="Attributes"))


class FillIn(Operation, tag="character.form"):
    """One form of a draft: to be opened, or as it was submitted."""

    checked_already = ("draft",)

    draft: NewPiece = _BLANK
    part: Part
    typed: dict[str, str | tuple[str, ...]] = {}  # by each input's label
    submitted: bool = False
    edits: bool = False  # it was opened from the draft's card

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        assert isinstance(self.draft, Character)
        view = await service.view(caller.table_id, caller.actor.id)
        boxes = _boxes(rules_of(view), self.draft, self.part)
        if not self.submitted:
            name = self.typed.get(NAME, "" if self.draft == _BLANK else self.draft.name)
            fields = [FormField(NAME, NAME, str(name), required=True)] if self.part == "Attributes" else []
            fields += [box_field(view.rules, self.draft, box, self.typed) for box in boxes]
            return [Card(form=Form(self.part, self.but(typed={}, submitted=True), fields, field="typed"))]
        try:
            named = {"name": [str(self.typed[NAME])]} if NAME in self.typed else {}
            values = forms.changed(view.rules, self.draft, box_values(self.draft, boxes, self.typed) | named)
            draft, remarks = forms.rewritten(view.rules, self.draft, values)
        except Refusal as refusal:
            return [refused_form(refusal, self.but(submitted=False, edits=True)).but(edits=self.edits)]
        assert isinstance(draft, Character)
        card = _draft_card(draft, view)
        return [card.but(working=[*remarks, *card.working], edits=self.edits)]


class KeepDraft(Operation, tag="character.keep"):
    """Put a draft on the table, or only on the caller's shelf."""

    checked_already = ("draft",)

    draft: NewPiece
    play: bool = False
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if self.play:
            return await serve(service, caller, AddCopy(piece=self.draft))
        return [await saved(service, caller, self.draft, confirmed=self.confirmed)]


def _boxes(rules: HeavyGearRules, draft: Character, part: Part) -> list[Box]:
    attributes, skills, *equipment = sheet_of(draft).form()
    if part == "Attributes":
        used, budget = costs.character_points(rules, draft)
        prices = listed(f"{signed(value)} costs {costs.attribute_cost(value)}" for value in range(-1, 3))
        return [attributes._replace(hint=f"{used} of {budget} points. {prices}")]
    if part == "Skills":
        used, budget = costs.skill_points(rules, draft)
        times = rules.characters.complex_multiplier
        hint = f"{used} of {budget} points: level², ×{times} if complex. One a line, as in: Small Arms 2 (rifles)"
        return [skills._replace(hint=hint)]
    return [*equipment, Box("Notes", ["notes"])]


def _draft_card(draft: Character, view: TableView) -> Card:
    due = "Skills" if not draft.skills else "Equipment" if not draft.weapons else None
    controls = [
        CardButton(part, FillIn(draft=draft, part=part, edits=True), primary=part == due) for part in get_args(Part)
    ]
    controls.append(CardButton("Add to table", KeepDraft(draft=draft, play=True), primary=due is None, once=True))
    controls.append(CardButton("Save to shelf", KeepDraft(draft=draft)))
    points = point_lines(rules_of(view), draft)
    return Card(
        headline=f"{draft.name}, a draft",
        lines=[
            *map(bold, points),
            "",
            *(line for line in sheet_of(draft).private_lines(view) if line not in map(small, points)),
        ],
        working=["The budget is a guide, and the GM has the last word."],
        controls=controls,
        private=True,
    )
