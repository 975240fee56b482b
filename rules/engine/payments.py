"""Taking and giving Action Chips. Every procedure that costs chips comes through here."""

from dataclasses import dataclass

from rules.core.people import Actor, UserId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.models.state import Table


@dataclass(frozen=True)
class ChipsPaid(OfNoPiece):
    """Chips have paid for part of an action."""

    player: UserId
    count: int


def chips_in_hand(table: Table, user: UserId | None) -> int:
    """Those that the user could spend now."""
    return table.seat(user).chips if table.settings.chips == "on" else 0


def require_chips_on(table: Table) -> None:
    if table.settings.chips == "off":
        raise Refusal("Action Chips are off at this table. Turn them on with /settings name:chips value:on.")


def require_chips(table: Table, actor: Actor, user: UserId, count: int) -> None:
    require_chips_on(table)
    seat = table.seat(user)
    if seat.chips >= count:
        return
    if seat.gm:
        raise Refusal("The GM holds no Action Chips. Hand them out with /chip award; your pieces use command points.")
    who = "You have" if user == actor.id else f"{table.name(user)} has"
    raise Refusal(
        f"{who} {counted(seat.chips, 'chip')}, and that takes {count}. "
        "The GM awards more, and any player can lend one with /chip give."
    )


def add_chips(ctx: ActionContext, user: UserId, count: int) -> None:
    """A negative count takes them. A seat can't hold fewer than none, so an overdraft raises."""
    ctx.change_seat(user, chips=ctx.table.seat(user).chips + count)


def pay_chips(ctx: ActionContext, user: UserId, count: int) -> None:
    """Take chips as part of another procedure, and say so."""
    add_chips(ctx, user, -count)
    ctx.tell(ChipsPaid(user, count))
