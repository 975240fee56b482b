"""Reading and changing Heavy Gear's own part of a table."""

from rules.core.memo import memoised
from rules.core.piece import Side
from rules.engine.context import ActionContext
from rules.engine.models.state import Table
from rules.heavy_gear.models.battlefield import Battlefield


@memoised
def battlefield(table: Table) -> Battlefield:
    return table.state(Battlefield)


def change_battlefield(ctx: ActionContext, **changes: object) -> None:
    ctx.change_state(Battlefield, **changes)


def change_command(ctx: ActionContext, side: Side, **changes: object) -> None:
    field = battlefield(ctx.table)
    change_battlefield(ctx, commands=field.commands | {side: field.command(side).but(**changes)})
