"""Moves a piece across the map hex by hex, in any game."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.engine.ground import fog
from rules.engine.ground.placing import layout, require_position, stand
from rules.engine.interfaces.ruleset import partners
from rules.engine.models.state import P
from rules.engine.permissions import is_public
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position

HaltT = TypeVar("HaltT")


class Journey(Generic[P, HaltT]):
    """One move in progress. A game overrides `before_step` and `after_step` to say what a step costs and sets off.

    Either may return a reason to halt, of the game's own type.
    """

    def __init__(self, ctx: ActionContext, piece: P) -> None:
        self.ctx, self._piece = ctx, piece
        self.hexes = [require_position(ctx.table, piece).hex]  # those travelled, the start first
        self.witnesses = [fog.witnesses(ctx.table, piece)]  # the sides that saw it in each
        self.onward: tuple[Hex, ...] = ()  # those that it has yet to enter

    @property
    def piece(self) -> P:
        """The piece as it is by now."""
        return self.ctx.latest(self._piece)

    def before_step(self, step: Position) -> HaltT | None:
        """The piece is about to enter a hex. A halt keeps it out."""
        return None

    def after_step(self, new_enemies: Sequence[Piece]) -> HaltT | None:
        """The piece has entered a hex. A halt keeps it there."""
        return None

    def follow(self, steps: Sequence[Position]) -> HaltT | None:
        """Enter each hex in turn, and return whatever halted the piece."""
        self.onward = tuple(step.hex for step in steps)
        for step in steps:
            if halt := self.before_step(step):
                return halt
            self.onward = self.onward[1:]
            if halt := self.after_step(self.enter(step)):
                return halt
        return None

    def enter(self, step: Position) -> list[Piece]:
        """Put the piece in its next hex. Returns the enemies that its side didn't see before."""
        stand(self.ctx, self._piece, step)
        new_enemies = fog.update_for(self.ctx, self._piece)
        self.hexes.append(step.hex)
        self.witnesses.append(fog.witnesses(self.ctx.table, self._piece))
        return new_enemies

    def turn(self, facing: Facing | None) -> None:
        """Turn the piece where it stands, which can change who sees whom."""
        stand(self.ctx, self._piece, Position(hex=self.hexes[-1], facing=facing))
        fog.update_for(self.ctx, self._piece)
        self.witnesses[-1] |= fog.witnesses(self.ctx.table, self._piece)

    def leave(self) -> None:
        """Take the piece off the map. One that went unseen stays under the fog."""
        table, ground = self.ctx.table, layout(self.ctx.table)
        gone = [partner.id for partner in partners(table, self._piece)]
        unseen = gone if table.fogged and not is_public(table, self.piece) else []
        positions = {piece: at for piece, at in ground.positions.items() if piece not in gone}
        self.ctx.change(map=ground.but(positions=positions, unplaced=(*ground.unplaced, *unseen)))

    def record(self) -> None:
        """Keep the move for each side's pictures, as far as that side saw it."""
        fog.record_move(self.ctx, self.piece, list(zip(self.hexes, self.witnesses, strict=True)))
