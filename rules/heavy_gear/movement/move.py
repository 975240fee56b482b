"""/move, as typed: a path on a map, and otherwise a declaration."""

from rules.core.refusals import Refusal
from rules.engine import names
from rules.engine.action import PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement.declaring import Move, MoveOptions
from rules.heavy_gear.movement.drive import Drive, DriveOptions
from rules.heavy_gear.movement.walking import Walk
from rules.heavy_gear.units import crew, finding
from rules.map.names import parse_facing, parse_waypoints


class MoveCommand(MoveOptions, DriveOptions, PreviewableCommand, tag="Move"):
    """/move, as typed. Without a path, `piece` may be a side or a list."""

    piece: str | None = None
    to: str | None = None
    facing: str | None = None

    def resolve(self, ctx: ActionContext) -> Move | Drive | Walk:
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
        if not movers[0].driven:
            return self._on_foot(movers[0], declared)
        return Drive(
            piece=ids[0],
            waypoints=parse_waypoints(self.to) if self.to else (),
            facing=parse_facing(self.facing) if self.facing else None,
            declared=declared,
            **self.options(DriveOptions),
        )

    def _on_foot(self, character: Fighter, declared: Move | None) -> Walk:
        if not self.to or self.facing or self.mode or self.reverse or (self.top, self.hull_down) != (None, None):
            raise Refusal(f"{character.name} is on foot, with no facing or mode. Give only a hex, as in to:K7.")
        return Walk(piece=character.id, waypoints=parse_waypoints(self.to), press_on=self.press_on, declared=declared)

    def _movers(self, ctx: ActionContext) -> list[Fighter]:
        table, user = ctx.table, ctx.actor.id
        if (side := names.side_named(table, user, self.piece or "", Fighter)) is not None:
            if own := crew.controlled(table, user, side):
                return own
            raise Refusal(f"You have no piece that can move on side {self.piece}. Name one of yours.")
        if self.piece and names.is_group(table, user, self.piece, Fighter):
            return [crew.unit(ctx.table, piece) for piece in names.several(ctx, self.piece, Fighter)]
        return [finding.own(ctx, self.piece, "piece")]
