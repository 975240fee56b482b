"""Adding or correcting a piece from a form, which holds the same values as a roster's row."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from rules.actions.adding import AddCommand, AddPieces, Copies
from rules.core.people import Actor
from rules.core.piece import NewPiece, Piece, PieceId
from rules.core.refusals import MOST_FAULTS, Refusal
from rules.core.text import Name, fold_name, listed, near_misses, suggestion
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece, Reminder
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.legality import Correction
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import Game
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, require_correction
from rules.engine.pieces import stock
from rules.engine.seats import name_side, side_of
from rules.roster.columns import BadValue, columns, differences, field_names, filled, named_value, skipping_faults
from rules.roster.rows import brief

Values: TypeAlias = Mapping[str, Sequence[str]]  # by column: its one value, or the items of its list

_BETWEEN_ITEMS = re.compile(r", (?![^(]*\))")
# A space parts them too, as in "AGI 2 BLD 1", but not before a unit or in "2 x SAW".
_BETWEEN_VALUES = re.compile(r"[,;]|(?<=[0-9]) (?=[^\W\d_]{2}[^0-9,;]*[0-9])")
_NOT_IN_BOXES = ("hidden", "skills", "weapons")


@dataclass(frozen=True)
class Change:
    """One value of a piece, before and after."""

    column: str
    was: str
    now: str


@dataclass(frozen=True)
class Revised(OfPiece[Piece]):
    """Some values of a piece have been corrected together."""

    changes: tuple[Change, ...]
    remarks: tuple[str, ...]


def draft(rules: HouseRules, command: AddCommand) -> Piece:
    """The piece that the command's options describe, for a form to start from."""
    return command.but(side=None).resolve(ActionContext(Table(rules=rules), Actor(id="", name="nobody"), "")).piece


def written(rules: HouseRules, piece: Piece) -> dict[str, str]:
    """The piece's values as text, by column. A list that is empty may be missing."""
    lists = ruleset_of(piece).write_equipment(rules, piece, piece.checked(name=piece.noun))
    own = {column: cell.text for column, cell in columns(piece).items()}
    return own | {column: text if isinstance(text, str) else json.dumps(text) for column, text in lists.items()}


def items(text: str) -> list[str]:
    """A written list, cut at the commas that are outside brackets."""
    return [] if text == "none" else _BETWEEN_ITEMS.split(text)


def read_values(piece: Piece, lines: Iterable[str], offered: Sequence[str], unnamed: str | None) -> Values:
    """Text such as "armor 15, walk top: 7", by column.

    A value with no name is for the first `offered` column that has it as a choice, or else for `unnamed`.
    """
    known, names = columns(piece), [name for name in field_names(piece) if name not in _NOT_IN_BOXES]
    values: dict[str, list[str]] = {}
    last = ""
    for part in filter(None, (part.strip() for line in lines for part in _BETWEEN_VALUES.split(line))):
        if found := named_value(part, names):
            last, text = found
            values[last] = [text or ("none" if last in known and known[last].can_be_empty else "yes")]
        elif chosen := next((column for column in offered if known[column].choice(part)), None):
            values[last := chosen] = [part]
        elif last in known and isinstance(known[last].value, tuple):
            values[last].append(part)
        elif unnamed and not near_misses(fold_name(part.rpartition(" ")[0]), names):
            values.setdefault(last := unnamed, []).append(part)
        else:
            hint = suggestion(part.rpartition(" ")[0] or part, names) or " Give a value's name, then the value."
            raise Refusal(f"I can't read {brief(part)}.{hint}")
    return values


def changed(rules: HouseRules, piece: Piece, values: Values) -> dict[str, tuple[str, ...]]:
    """Those that aren't the piece's own, so that an open form undoes nothing that happens meanwhile."""
    before = written(rules, piece)
    return {
        column: tuple(typed) for column, typed in values.items() if _text(column, typed) != before.get(column, "none")
    }


def _text(column: str, typed: Sequence[str]) -> str:
    return ("\n".join(typed).strip() if column == "notes" else ", ".join(filter(None, typed))) or "none"


def rewritten(rules: HouseRules, piece: Piece, values: Values) -> tuple[Piece, Sequence[str]]:
    """The piece with a form's values, and any remarks. A refusal names every bad value."""
    ruleset, texts = ruleset_of(piece), {column: _text(column, typed) for column, typed in values.items()}
    faults: list[BadValue] = []
    # A form shows the whole of a list, so what it leaves out goes.
    piece, _ = ruleset.read_equipment(
        rules, piece, {column: "none" for column in ("skills", "weapons") if column in texts}
    )
    piece, remarks = skipping_faults(partial(ruleset.read_equipment, rules, piece), texts, faults)
    piece = skipping_faults(partial(filled, piece, noun=piece.noun), texts, faults)
    if faults:
        raise Refusal("\n".join(f"{brief(bad.column)} won't do. {bad}" for bad in faults[:MOST_FAULTS]))
    return piece, remarks


class AddFromForm(Command, tag="add.form"):
    """Add a piece that starts as `draft` and takes a form's values."""

    checked_already = ("draft",)

    draft: NewPiece
    values: dict[str, tuple[str, ...]]
    side: Name | None = None
    count: Copies = 1

    @property
    def game(self) -> Game | None:  # type: ignore[override]
        return ruleset_of(self.draft).game

    def resolve(self, ctx: ActionContext) -> AddPieces:
        piece, remarks = rewritten(ctx.table.rules, self.draft, self.values)
        if passing := differences(piece, piece.as_listed()):  # or a form could bring its own command points
            raise Refusal(f"{brief(next(iter(passing)))} lasts only for a combat, so a new piece can't have it.")
        for remark in remarks:
            ctx.tell(Reminder(remark))
        user = ctx.actor.id
        side = name_side(ctx.table, user, self.side) if self.side else side_of(ctx.table, user)
        numbered = self.count > 1 or stock.profile(ctx.table.rules, piece.name, Piece) is not None
        return AddPieces(piece=piece.but(side=side), count=self.count, numbered=numbered)


class RevisePiece(Action[Revised], tag="piece.revise", command="edit"):
    """Correct any number of a piece's values, as one entry in the log."""

    in_battle = Correction()

    piece: PieceId
    values: dict[str, tuple[str, ...]]

    def plan(self, table: Table, actor: Actor) -> Revised:
        old = own_piece(table, actor, self.piece, Piece)
        new, remarks = rewritten(table.rules, old, self.values)
        if fold_name(new.name) != fold_name(old.name):
            stock.require_free_name(table, actor, new.name)
        was, now = written(table.rules, old), written(table.rules, new)
        every = (Change(column, was.get(column, "none"), now.get(column, "none")) for column in was | now)
        if not (changes := tuple(change for change in every if change.was != change.now)):
            raise Refusal(f"That changes nothing on {old.name}'s card.")
        wishes = listed(c.column if c.column == "notes" else f"{c.column} to {c.now}" for c in changes)
        require_correction(table, actor, old, f"change {old.name}'s {wishes}")
        return Revised(new, changes, tuple(remarks))

    def apply(self, ctx: ActionContext, plan: Revised) -> Revised:
        ctx.put(plan.piece)
        return plan
