"""Rolls a parsed dice expression, for /roll and /call."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.dice.expressions import Expression, Named, Pool, Silhouette, Sum, Term, modifiers_of
from rules.dice.reader import MAX_DICE
from rules.dice.silhouette import UNSKILLED_DICE, Attempt, Check
from rules.engine.checks import skills
from rules.engine.context import ActionContext
from rules.engine.models.state import Table


@dataclass(frozen=True)
class Summed:
    """The faces of an ordinary sum."""

    sum: Sum
    faces: tuple[tuple[int, ...], ...]  # term by term

    @property
    def total(self) -> int:
        terms = zip(self.sum.terms, self.faces, strict=True)
        return sum(term.value(faces) for term, faces in terms) + self.sum.modifier


@dataclass(frozen=True)
class Pooled:
    """The faces of Stargrunt dice."""

    pool: Pool
    faces: tuple[int, ...]

    @property
    def total(self) -> int:
        return max(self.faces)


Thrown: TypeAlias = Check | Summed | Pooled


class Prepared(NamedTuple):
    """An expression with any skill looked up."""

    reading: str
    dice: Attempt | Sum | Pool
    label: str = ""
    remark: str = ""


def prepare(table: Table, expression: Expression, piece: Piece | None) -> Prepared:
    match expression:
        case Named(words):
            if piece is None:
                raise Refusal(f"Say whose “{words}” to roll, with piece.")
            found = skills().roll_named(table, piece, words)
            return Prepared(found.name, found.attempt.plus(*modifiers_of(expression)), found.label, found.remark)
        case Silhouette(level):
            return Prepared(str(expression), Attempt(level).plus(*modifiers_of(expression)))
    return Prepared(f"{'Stargrunt' if isinstance(expression, Pool) else 'Sum'} {expression}", expression)


def throw(ctx: ActionContext, purpose: str, dice: Attempt | Sum | Pool, owner: UserId | None) -> Thrown:
    """With no bought dice."""
    match dice:
        case Attempt(level, modifiers):
            return Check(ctx.roll(purpose, 6, level or UNSKILLED_DICE), modifiers, unskilled=not level)
        case Sum(terms):
            return Summed(dice, tuple(_faces(ctx, purpose, term, owner) for term in terms))
        case Pool(sides):
            return Pooled(dice, tuple(ctx.roll(purpose, size, owner=owner)[0] for size in sides))


def _faces(ctx: ActionContext, purpose: str, term: Term, owner: UserId | None) -> tuple[int, ...]:
    faces = latest = ctx.roll(purpose, term.sides, term.number, owner=owner)
    while term.explodes and (more := min(latest.count(term.sides), term.number + MAX_DICE - len(faces))):
        latest = ctx.roll(f"{purpose}'s extra d{term.sides}", term.sides, more, owner=owner)
        faces += latest
    return faces
