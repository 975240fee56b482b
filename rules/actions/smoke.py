"""/smoke, which each game answers for its own pieces."""

from functools import singledispatch
from typing import Any

from rules.core.piece import Piece
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.interfaces.ruleset import unit_of
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.map.hexes import Hex
from rules.map.names import parse_hex


@singledispatch
def smoke_order(piece: Piece, table: Table, place: Hex | None) -> Action[Any]:
    """The action by which it lays smoke there, or with no place where it stands."""
    raise Refusal(
        f"{piece.name} has no smoke. A Heavy Gear vehicle may have charges, and every Stargrunt squad has some."
    )


class LaySmokeCommand(Command, tag="smoke.typed"):
    """/smoke, as typed."""

    unit: str | None = None
    hex: str | None = None

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        piece = unit_of(ctx.table, names.acting(ctx, self.unit, Piece, "unit", lambda piece: piece.has_smoke))
        return smoke_order(piece, ctx.table, parse_hex(self.hex) if self.hex else None)
