"""/cp set: correcting a side's command points."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import counted, listed, pick
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import Correction
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm
from rules.engine.request import Request
from rules.engine.seats import known_sides, side_of
from rules.heavy_gear.state import change_command
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class PointsSet(OfNoPiece):
    """A side's points have been corrected."""

    side: Side


class _Pools(Request):
    tactical: Annotated[int, Field(ge=0, le=99)] | None = None
    initiative: Annotated[int, Field(ge=0, le=99)] | None = None


class SetPointsCommand(_Pools, Command, tag="hg.set-points-typed"):
    """/cp set, as typed."""

    side: str | None = None

    def resolve(self, ctx: ActionContext) -> "SetPoints":
        table, user = ctx.table, ctx.actor.id
        sides = known_sides(table, user)
        side = sides[pick(self.side, sides, "side")] if self.side else side_of(table, user)
        return SetPoints(side=side, **self.options(_Pools))


class SetPoints(_Pools, Action[None], tag="hg.set-points", command="cp set"):
    """Give a side so many Tactical or initiative points."""

    in_battle = Correction()

    side: Side

    def plan(self, table: Table, actor: Actor) -> None:
        pools = {"Tactical": self.tactical, "initiative": self.initiative}
        wanted = [counted(count, f"{kind} point") for kind, count in pools.items() if count is not None]
        if not wanted:
            raise Refusal("Say how many it should have: give tactical, initiative or both.")
        if not (table.round and crew.units(table, self.side)):
            raise Refusal("Only a side that is in a running combat has points. /cp status shows who does.")
        require_gm(table, actor, f"give {table.side_name(self.side)} {listed(wanted)} in all")

    def apply(self, ctx: ActionContext, plan: None) -> PointsSet:
        pools = {"tcp": self.tactical, "icp": self.initiative}
        change_command(ctx, self.side, **{pool: count for pool, count in pools.items() if count is not None})
        return PointsSet(self.side)
