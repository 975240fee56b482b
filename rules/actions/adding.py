"""Adds pieces of any kind to a table, for /add and imports."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, ClassVar, TypeAlias

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import NewPiece, Piece, is_taken
from rules.core.refusals import NeedsConfirmation
from rules.core.text import Name, pick
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.legality import Correction
from rules.engine.models.settings import Game
from rules.engine.models.state import MAX_PIECES, Table
from rules.engine.pieces import names, stock
from rules.engine.pieces.fields import edited
from rules.engine.seats import name_side, side_of

Copies: TypeAlias = Annotated[int, Field(ge=1, le=MAX_PIECES)]


@dataclass(frozen=True)
class PiecesAdded(InSight):
    """The result of /add."""

    pieces: tuple[Piece, ...]

    def named(self) -> Mentions:
        return self.pieces


class Arrivals:
    """Gives unique names to pieces that join a table together."""

    def __init__(self, table: Table, actor: Actor) -> None:
        self.table, self.actor = table, actor
        self.pieces: list[Piece] = []

    def add(self, piece: Piece, *, numbered: bool) -> None:
        name = stock.numbered(self.table, self.actor, piece.name, hidden=piece.hidden) if numbered else piece.name
        piece = piece.but(id=f"new {len(self.pieces)}", name=name, owner=self.actor.id)
        stock.require_may_join(self.table, self.actor, piece)
        self.table = self.table.with_piece(piece)
        self.pieces.append(piece)


def bring(ctx: ActionContext, pieces: list[Piece]) -> list[Piece]:
    """Put the pieces on the table. Their sides now have a force that somebody prepared."""
    sides = dict.fromkeys([*ctx.table.prepared_sides, *(piece.side for piece in pieces)])
    placed = [stock.place(ctx, piece) for piece in pieces]
    ctx.change(prepared_sides=tuple(side for side in ctx.table.sides if side in sides))
    return placed


class AddPieces(Action[list[Piece]], tag="add"):
    """Add copies of a piece to its side, as the actor's."""

    in_battle = Correction()

    checked_already = ("piece",)

    piece: NewPiece
    count: Copies = 1
    numbered: bool = False

    @property
    def command(self) -> str:
        return f"add {self.piece.kind}"

    def plan(self, table: Table, actor: Actor) -> list[Piece]:
        stock.require_room(table, self.count)
        arrivals = Arrivals(table, actor)
        for _ in range(self.count):
            arrivals.add(self.piece, numbered=self.numbered)
        return arrivals.pieces

    def apply(self, ctx: ActionContext, plan: list[Piece]) -> PiecesAdded:
        return PiecesAdded(tuple(bring(ctx, plan)))


class AddCopy(Command, tag="add.copy"):
    """Add a piece that was made elsewhere, to the actor's side. If its name is taken it asks, then numbers it."""

    checked_already = ("piece",)

    piece: NewPiece
    confirmed: bool = False

    @property
    def game(self) -> Game | None:  # type: ignore[override]
        return ruleset_of(self.piece).game

    def resolve(self, ctx: ActionContext) -> AddPieces:
        known = names.visible(ctx.table, ctx.actor.id, Piece)
        taken = is_taken(self.piece.name, known)
        if taken and not self.confirmed:
            question = f"{self.piece.name} is already at this table. Add a second, with a number after its name?"
            raise NeedsConfirmation(question, "Add another")
        return AddPieces(piece=self.piece.detached().but(side=side_of(ctx.table, ctx.actor.id)), numbered=taken)


class AddCommand(Command):
    """The options that /add takes for any kind of piece."""

    kind: ClassVar[type[Piece]]

    name: Name
    profile: str | None = None
    side: Name | None = None
    count: Copies = 1
    hidden: bool = False
    values: dict[str, int | str | bool | None] = {}  # by the names that /edit uses; None leaves one as it is

    @abstractmethod
    def outfit(self, ctx: ActionContext, piece: Piece) -> Piece:
        """Apply the options that are more than one value, such as a list of weapons."""

    def resolve(self, ctx: ActionContext) -> AddPieces:
        # A stock name alone means that profile, and is numbered as stock pieces always are.
        namesake = stock.profile(ctx.table.rules, self.name, self.kind)
        profiles = stock.profiles(ctx.table.rules, self.kind)
        base = (
            profiles[pick(stock.meant(ctx.table.rules, self.profile, self.kind), profiles, "stock profile")]
            if self.profile
            else namesake
        )
        given = {field: value for field, value in self.values.items() if value is not None}
        piece = edited(self.outfit(ctx, base or self.kind.checked(name=self.name)), given)
        user = ctx.actor.id
        side = name_side(ctx.table, user, self.side) if self.side else side_of(ctx.table, user)
        piece = piece.but(name=namesake.name if namesake else self.name, side=side, hidden=self.hidden)
        return AddPieces(piece=piece, count=self.count, numbered=bool(namesake) or self.count > 1)
