"""Clears what refers to a piece when it leaves the table."""

from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.initiative import TurnPassed, pass_turn
from rules.heavy_gear.units import crew


def release(ctx: ActionContext, piece: Piece) -> None:
    """End whatever depends on a piece that is being removed."""
    if battlefield(ctx.table).active == piece.id:
        ctx.tell(TurnPassed(pass_turn(ctx, sequence.active(ctx.table))))
    if isinstance(piece, Fighter) and (vehicle := crew.mount(ctx.table, piece)):
        ctx.put(vehicle.but(pilot=None))
    for rider in crew.passengers(ctx.table, piece):
        conduct(rider, ctx.table).lose_ride(ctx, wrecked=False)
    field = battlefield(ctx.table)
    change_battlefield(
        ctx,
        zones=tuple(zone for zone in field.zones if zone.firer != piece.id),
        distances=tuple(known for known in field.distances if piece.id not in known.between),
        sightings=tuple(seen for seen in field.sightings if piece.id not in (seen.spotter, seen.target)),
    )
