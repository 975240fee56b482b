"""Plays an order on a side's view as it would hope to see it go. Nothing is rolled, and no enemy is touched."""

from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from rules.core.piece import Side
from rules.dice.source import SeededDice
from rules.engine.action import Action, CutShort
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.view import TableView

V = TypeVar("V", bound=TableView)
HOPEFUL_ROLLS = 20


class _HopefulDice:
    """Each die shows its highest face. Later ones vary, as a roll-off or a melee goes on while it is tied."""

    def __init__(self) -> None:
        self._rolls = count()

    def faces(self, label: str, sides: int, rerolls: tuple[int, ...], *, secret: bool) -> tuple[int, ...]:
        if next(self._rolls) < HOPEFUL_ROLLS:
            return (sides,) * len(rerolls)
        return SeededDice(b"", b"", "draft").faces(label, sides, rerolls, secret=False)


def played_on(view: V, action: Action[Any], plan: object, origin: str = "draft") -> V:
    """The view after the action, with no more seen than before, and with nothing left waiting."""
    unfogged = view.but(settings=view.settings.but(fog="off"))
    ctx = ActionContext(unfogged, view.actor.but(automatic=True), origin, _HopefulDice())
    ctx.action = action
    with ctx.rolling(), suppress(CutShort):
        action.apply(ctx, plan)
    ground = layout(ctx.table)
    positions = {key: at for key, at in ground.positions.items() if key in ctx.table.pieces}  # one may have left
    ground = ground.but(positions=positions, knowledge=layout(view).knowledge)
    after = ctx.table.but(settings=view.settings, decisions=(), map=ground)
    assert isinstance(after, type(view))
    return after


def imagined(view: V, side: Side, order: Action[Any], plan: object, origin: str = "draft") -> V:
    """The view after one of the side's orders. Nobody is harmed by it, and no charge takes its target's hex."""
    after = played_on(view, order, plan, origin)
    spared = {
        key: piece
        for key, piece in view.pieces.items()
        if piece.side != side or after.latest(piece).fighting_strength < piece.fighting_strength
    }
    ground, before = layout(after), layout(view).positions
    stood = {key: at for key, at in before.items() if view.pieces[key].side != side}
    held = {stood[piece.id].hex for piece in order.pieces(view) if piece.id in stood}
    stood |= {key: before[key] for key, at in ground.positions.items() if at.hex in held and key in before}
    return after.but(pieces=after.pieces | spared, map=ground.but(positions=ground.positions | stood))
