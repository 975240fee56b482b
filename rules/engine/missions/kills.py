"""Finds the unit that gets the credit for what a step did to an enemy."""

from collections.abc import Iterable, Set

from rules.core.piece import Piece, PieceId
from rules.dice.source import Roll
from rules.engine.context import ActionContext
from rules.engine.events import Event
from rules.engine.interfaces.ruleset import ruleset_for
from rules.engine.models.state import Table


def attacker(
    enemies: Set[PieceId], rolls: Iterable[Roll], result: Event, events: Iterable[Event], involved: Iterable[Piece]
) -> PieceId | None:
    """The first of the enemies that rolled in the step, or else had a part in it. A fall or a panic may have none."""
    culprits = (event.culprit for event in (result, *events))
    suspects = (*(roll.piece for roll in rolls), *culprits, *(piece.id for piece in involved))
    return next((piece for piece in suspects if piece in enemies), None)


def note_kills(ctx: ActionContext, before: Table, result: Event) -> None:
    """After each step of a campaign's battle. They are kept on the battle, so an undo takes them back."""
    battle = ctx.table.battle
    if not (battle and battle.fixture and battle.fixture.campaign and before.round):
        return
    units, kills = ruleset_for(before.game).turns.units(before), {}
    for fallen in (unit for unit in units if ctx.latest(unit).out_of_action):
        enemies = {unit.id for unit in units if unit.side != fallen.side}
        if killer := attacker(enemies, ctx.rolls, result, ctx.events, ctx.involved):
            kills[fallen.id] = killer
    if kills:
        ctx.change(battle=battle.but(kills=battle.kills | kills))
