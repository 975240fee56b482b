"""/move, as typed: a path on a map, and otherwise a declaration."""

from typing import Any

from rules.core.refusals import Refusal
from rules.engine.action import Action, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.pieces import names
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.options import DriveOptions, MoveOptions
from rules.heavy_gear.units import crew, finding
from rules.map.names import parse_facing, parse_waypoints


class MoveCommand(MoveOptions, DriveOptions, PreviewableCommand, tag="Move"):
    """/move, as typed. Without a path, `piece` may be a side or a list."""

    piece: str | None = None
    to: str | None = None
    facing: str | None = None

    def resolve(self, ctx: ActionContext) -> Action[Any]:
        movers = self._movers(ctx)
        ids = tuple({piece.id: None for piece in movers})
        pathed = self.to or self.facing or self.reverse or self.preview or (self.top, self.hull_down) != (None, None)
        changes_mode = self.mode and self.hexes is None and len(ids) == 1 and ctx.table.position(movers[0])
        if not (pathed or changes_mode):
            return Move(movers=ids, **self.options(MoveOptions))
        layout(ctx.table)
        if len(ids) > 1:
            raise Refusal("Each piece takes a path of its own. Name one.")
        if (self.hexes, self.pace, self.obscurement, self.cover, self.prone) != (None,) * 5:
            raise Refusal("The map measures that move. Leave hexes, pace, cover, prone and obscurement out.")
        declares = (self.actions, self.evasive) != (None, None)
        declared = Move(movers=ids, actions=self.actions, evasive=self.evasive) if declares else None
        waypoints, facing = (
            parse_waypoints(self.to) if self.to else (),
            parse_facing(self.facing) if self.facing else None,
        )
        return conduct(movers[0], ctx.table).order(waypoints, facing, self).but(declared=declared)

    def _movers(self, ctx: ActionContext) -> list[Fighter]:
        table, user = ctx.table, ctx.actor.id
        if (side := names.side_named(table, user, self.piece or "", Fighter)) is not None:
            if own := crew.controlled(table, user, side):
                return own
            raise Refusal(f"You have no piece that can move on side {self.piece}. Name one of yours.")
        if self.piece and names.is_group(table, user, self.piece, Fighter):
            return [crew.unit(ctx.table, piece) for piece in names.several(ctx, self.piece, Fighter)]
        return [finding.own(ctx, self.piece, "piece")]
