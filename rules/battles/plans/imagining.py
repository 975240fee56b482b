"""Plays an order on a side's view as it would hope to see it go. Nothing is rolled, and no enemy is touched."""

from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from rules.actions.rounds import NextRound
from rules.battles.deployment import BeginFighting
from rules.core.piece import PieceId, Side
from rules.dice.source import SeededDice
from rules.engine.action import Action, CutShort
from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout
from rules.engine.view import TableView
from rules.map.layout import Position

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


def imagined(view: V, side: Side, order: Action[Any], plan: object, origin: str = "draft") -> V:
    """The view after one of the side's orders. Nobody is harmed by it, and no charge takes its target's hex."""
    after, before = _unharmed(_played_on(view, order, plan, origin), view, side), layout(view).positions
    held = {before[piece.id].hex for piece in order.pieces(view) if piece.side != side and piece.id in before}
    there = (key for key, at in layout(after).positions.items() if at.hex in held and key in before)
    return _placed(after, {key: before[key] for key in there})


def in_next_round(view: V, side: Side) -> V:
    """The view as the next round opens, or the first. Whatever fire is to land before then has missed."""
    if not view.round:
        return _played_on(view, BeginFighting(), None)
    rested = view.but(pieces={key: piece.after_round() for key, piece in view.pieces.items()})
    return _unharmed(_played_on(view, NextRound(), None), rested, side)


def _played_on(view: V, action: Action[Any], plan: object, origin: str = "draft") -> V:
    """The view after the action, with no more seen than before, and with nothing left waiting."""
    ctx = ActionContext(view.without_fog(), view.actor.but(automatic=True), origin, _HopefulDice())
    ctx.action = action
    with ctx.rolling(), suppress(CutShort):
        action.apply(ctx, plan)
    ground = layout(ctx.table)
    positions = {key: at for key, at in ground.positions.items() if key in ctx.table.pieces}  # one may have left
    ground = ground.but(positions=positions, knowledge=layout(view).knowledge)
    after = ctx.table.but(settings=view.settings, decisions=(), map=ground)
    assert isinstance(after, type(view))
    return after


def _unharmed(after: V, before: V, side: Side) -> V:
    """With the enemy, and whoever of the side the dice have harmed, as they were before."""
    spared = {
        key: piece
        for key, piece in before.pieces.items()
        if piece.side != side or after.latest(piece).fighting_strength < piece.fighting_strength
    }
    stood = {key: at for key, at in layout(before).positions.items() if before.pieces[key].side != side}
    return _placed(after.but(pieces=after.pieces | spared), stood)


def _placed(view: V, positions: dict[PieceId, Position]) -> V:
    return view.but(map=layout(view).but(positions=layout(view).positions | positions))
