"""/roster import and /roster reset."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import Refusal
from rules.core.text import Name, listed
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, OfNoPiece
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.legality import Correction
from rules.engine.models.settings import Game
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm
from rules.engine.seats import find_side, known_sides
from rules.roster.building import RosterPiece
from rules.roster.enlisting import join, planned
from rules.roster.rows import brief


@dataclass(frozen=True)
class Imported(InSight):
    """A force has joined the table."""

    by: UserId
    pieces: tuple[Piece, ...]
    remarks: tuple[str, ...]

    def named(self) -> Mentions:
        return self.pieces


@dataclass(frozen=True)
class Restored(OfNoPiece):
    """A side's pieces, or all of them, are as new."""

    by: UserId
    side: Side | None


class ImportRoster(Action[list[RosterPiece]], tag="ImportRoster", command="roster import"):
    """Add a file's pieces, as the actor's. Those that have a hex go on the map."""

    in_battle = Correction()

    recruits: tuple[RosterPiece, ...]

    @property
    def game(self) -> Game | None:  # type: ignore[override]
        games = {ruleset_of(recruit.piece).game for recruit in self.recruits}
        return games.pop() if len(games) == 1 else None

    def plan(self, table: Table, actor: Actor) -> list[RosterPiece]:
        return planned(table, actor, self.recruits)

    def apply(self, ctx: ActionContext, plan: list[RosterPiece]) -> Imported:
        remarks = remarks_on(self.recruits)
        if ctx.table.map is None and any(recruit.position for recruit in self.recruits):
            remarks.insert(0, "This table has no map, so the file's hexes weren't used.")
        return Imported(ctx.actor.id, tuple(join(ctx, plan)), tuple(remarks))


def remarks_on(recruits: Sequence[RosterPiece]) -> list[str]:
    remarks = [f"{recruit.piece.name}: {remark}" for recruit in recruits for remark in recruit.remarks]
    if unused := {brief(column): None for recruit in recruits for column in recruit.unused}:
        remarks.insert(0, f"Left out, as no piece has such a value: {listed(unused, most=5)}.")
    return remarks


class ResetRosterCommand(Command, tag="ResetRoster"):
    """/roster reset, as typed."""

    side: Name | None = None

    def resolve(self, ctx: ActionContext) -> "ResetRoster":
        table, user = ctx.table, ctx.actor.id
        side = find_side(table, user, self.side) if self.side else None
        if self.side and side is None:
            sides = listed(known_sides(table, user), most=12)
            raise Refusal(f"“{self.side}” isn't one of the sides here, which are {sides}.")
        return ResetRoster(side=side)


class ResetRoster(Action[None], tag="roster.reset", command="roster reset"):
    """Heal, repair, reload and rally one side's pieces, or all."""

    in_battle = Correction()

    side: Side | None = None

    def pieces(self, table: Table) -> list[Piece]:
        # The result names no piece and counts none, so only a side that an onlooker wouldn't know is a secret.
        secret = self.side not in known_sides(table, None).values()
        return [piece for piece in table.pieces.values() if secret and piece.side == self.side][:1]

    def plan(self, table: Table, actor: Actor) -> None:
        require_gm(table, actor, f"reset {f'side {table.side_name(self.side)}' if self.side else 'every piece'}")

    def apply(self, ctx: ActionContext, plan: None) -> Restored:
        pieces = ctx.table.pieces.items()
        ctx.change(
            pieces={key: piece.restored() if self.side in (None, piece.side) else piece for key, piece in pieces}
        )
        return Restored(ctx.actor.id, self.side)
