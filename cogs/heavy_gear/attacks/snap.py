"""How snap fire is offered, and how it reads."""

from bot.replies.card import Card, describe
from cogs.turns.choices import MAIN_BUTTON, offered, prompt
from rules.core.piece import Piece
from rules.engine.view import TableView
from rules.heavy_gear.combat.snap import HoldFire, SnapFire, Snapped


@describe.register
def _snapped(snapped: Snapped, view: TableView) -> Card:
    return Card([f"A snap shot, out of turn, as {snapped.target.name} moves."], facts={"snap": True})


@prompt.register
def _snap_fire(chance: SnapFire, view: TableView, unit: Piece | None) -> Card:
    mover = view.pieces.get(chance.mover)
    return Card(
        [f"{mover.name if mover else 'An enemy'} is passing. You can fire now, for an action."], headline="Snap fire"
    )


offered(HoldFire, MAIN_BUTTON, "Hold fire")
