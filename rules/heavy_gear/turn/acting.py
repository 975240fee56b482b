"""Spending an action, and the saturation fire that it draws."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules.engine.action import Action, CutShort, PlanT
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.crew import F


@dataclass(frozen=True)
class CutDown(OfPiece[Fighter]):
    """Saturation fire stopped the piece before it could act."""


class CombatAction(Action[PlanT]):
    """An action that opens combat if none is running, so that there are points to spend on it."""

    def set_up(self, ctx: ActionContext) -> None:
        sequence.open_combat(ctx)


@contextmanager
def action(ctx: ActionContext, piece: F, *, begun: bool = False) -> Iterator[F]:
    """Spend an action. It yields the piece as it stands once any zone that it is exposed in has had its attack.

    One that is `begun` was spent earlier.
    """
    sequence.open_combat(ctx)
    piece = crew.reveal(ctx, piece)
    if not sequence.by_leaders(ctx.table) and sequence.initiative(ctx.table, piece) is None:
        ctx.tell(sequence.roll_initiative(ctx, piece, late=True))
    zones.ask_first(ctx, piece)
    able = not crew.disabled(ctx.table, ctx.latest(piece))
    zones.forestall(ctx, piece)
    if able and crew.disabled(ctx.table, ctx.latest(piece)):
        raise CutShort(CutDown(ctx.latest(piece)))
    yield ctx.latest(piece)
    if not begun:
        sequence.count_action(ctx, piece)
    elif not sequence.actions_left(ctx.table, ctx.latest(piece)):
        sequence.end_extra_action(ctx, piece)
