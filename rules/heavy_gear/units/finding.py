"""Finding the character or vehicle that a command names. A pilot stands for their vehicle."""

from collections.abc import Callable

from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.pieces import names
from rules.heavy_gear.models.fighter import Fighter, System
from rules.heavy_gear.units import crew


def own(ctx: ActionContext, typed: str | None, field: str, fits: Callable[[Fighter], bool] = lambda _: True) -> Fighter:
    """The actor's unit: the one named, or else the likeliest that `fits`."""
    table = ctx.table
    found = names.acting(ctx, typed, Fighter, field, lambda piece: fits(crew.unit(table, piece)))
    return crew.unit(ctx.table, found)


def remember(ctx: ActionContext, unit: Fighter, user: UserId) -> None:
    """Make the unit the user's default, for an action that a button began. Its pilot will do, if they are that now."""
    if ctx.table.last_used.get(user, ())[:1] != (crew.operator(ctx.table, unit).id,):
        names.remember(ctx, unit, user)


def own_with(ctx: ActionContext, typed: str | None, system: System) -> Fighter:
    return own(ctx, typed, "unit", lambda piece: piece.rating(system) is not None)


def named(ctx: ActionContext, typed: str, field: str) -> Fighter:
    """Anybody's unit."""
    found = names.named(ctx, typed, Fighter, field)
    return crew.unit(ctx.table, found)


def placed(ctx: ActionContext, typed: str, field: str = "piece") -> Fighter:
    """Anybody's unit that is already on the table."""
    return crew.unit(ctx.table, names.placed(ctx, typed, Fighter, field))


def foe(ctx: ActionContext, typed: str, attacker: Fighter) -> Fighter:
    """What `attacker` acts against. A pilot is reached only through their vehicle, while it lasts."""
    found = names.target(ctx, typed, Fighter, attacker)
    vehicle = crew.mount(ctx.table, found)
    if vehicle and vehicle.id == attacker.id:
        raise Refusal(f"{found.name} is inside {attacker.name}. Name another target.")
    return vehicle if vehicle and not vehicle.out_of_action else found
