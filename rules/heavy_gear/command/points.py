"""Paying with command points, under either text. Every procedure that costs points comes through here."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, Reminder
from rules.engine.models.state import Table
from rules.heavy_gear.command.leaders import commander, leads
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import SideCommand
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield, change_command
from rules.heavy_gear.units import crew


class Points(NamedTuple):
    """By kind, in the order of spending: those that lapse soonest go first."""

    lcp: int = 0
    icp: int = 0
    chips: int = 0
    tcp: int = 0

    def first(self, count: int) -> "Points":
        taken: list[int] = []
        for held in self:
            taken.append(min(held, count - sum(taken)))
        return Points(*taken)


@dataclass(frozen=True)
class PointsPaid(Event):
    """Command points have paid for something."""

    piece: Fighter
    points: Points
    left: SideCommand = field(compare=False)  # the battle may be over by the time that this is read

    def told_to(self, audience: Audience) -> Self | None:
        return self if audience.view.shares([self.piece.side]) else None


def cap(table: Table, piece: Fighter) -> int:
    """How many of its side's points the piece may use in a round."""
    if table.settings.command_points == "tactical" and isinstance(piece, Vehicle):
        return rules_of(table).crew[piece.crew].level
    return crew.skill(table, piece, "Tactics").level


def in_touch(table: Table, piece: Fighter) -> bool:
    """Whether the side's commander can reach the piece without a new roll."""
    chief = commander(table, piece.side)
    if chief is None or chief.piece.id == piece.id:
        return chief is not None
    if not (chief.piece.by_radio and piece.by_radio):
        return True  # a shout or a hand signal
    if chief.piece.rating("comms") is None or piece.rating("comms") is None:
        return False
    return "points" in piece.turn.comms_passed or spectrum.open_comms(table, chief.piece)


def available(table: Table, piece: Fighter) -> Points:
    """What the piece could spend at this moment."""
    turn = crew.operator(table, piece).turn
    command = battlefield(table).command(piece.side)
    room = max(0, cap(table, piece) - turn.points_spent)
    icp = min(room, command.icp) if command.icp and in_touch(table, piece) else 0
    lcp = turn.lcp if turn.lcp and not leads(table, piece) else 0
    return Points(lcp, icp, table.seat(piece.owner).points, min(room - icp, command.tcp or 0))


def buys_dice(table: Table) -> bool:
    return table.settings.command_points == "addenda"


def prices(table: Table) -> Mapping[str, int]:
    """What points buy at this table, and for how many."""
    rules = rules_of(table).command
    if not buys_dice(table):
        return rules.tactical
    return {"dice": rules.addenda["die"], "reroll": rules.addenda["die"], "action": rules.addenda["action"]}


def die_price(table: Table) -> int:
    return rules_of(table).command.addenda["die"]


def defence_price(table: Table) -> int:
    """The price of a die for a defence or, under the tactical rules, of its bonus."""
    return prices(table)["dice" if buys_dice(table) else "defence"]


def require_points(table: Table, piece: Fighter, count: int) -> None:
    have = sum(available(table, piece))
    if have >= count:
        return
    command = battlefield(table).command(piece.side)
    limit, spent = cap(table, piece), crew.operator(table, piece).turn.points_spent
    if (command.tcp or command.icp) and spent + count > limit:
        measure = "Tactics" if buys_dice(table) else "crew"
        cause = f"It may use {limit} of its side's points a round (its {measure} level), and has used {spent}."
    elif command.icp:
        cause = "Command points from initiative need comms with the leader."
    elif command.leader is None:
        cause = "Its side has no leader: name one with /cp leader."
    elif not table.round:
        cause = "Points are drawn when combat starts: /combat start."
    else:
        cause = "/cp status shows what is left."
    chips = " /chip spend use:command turns chips into points." if table.seat(piece.owner).chips else ""
    raise Refusal(f"{piece.name} can spend {counted(have, 'point')}, and that takes {count}. {cause}{chips}")


def require_dice_points(table: Table, piece: Fighter, count: int) -> None:
    if not buys_dice(table):
        raise Refusal("Under the tactical rules points buy no dice or re-rolls. /cp spend lists what they buy.")
    require_points(table, piece, count * die_price(table))


def pay_points(ctx: ActionContext, piece: Fighter, count: int) -> int:
    """Spend that many, or what there is if a hit has cut the piece off since they were planned."""
    piece = ctx.latest(piece)
    paid = available(ctx.table, piece).first(count)
    holder = crew.operator(ctx.table, piece)
    spent = holder.turn.points_spent + paid.tcp + paid.icp
    ctx.put(holder.this_turn(lcp=holder.turn.lcp - paid.lcp, points_spent=spent))
    command = battlefield(ctx.table).command(piece.side)
    if paid.tcp or paid.icp:
        tcp = None if command.tcp is None else command.tcp - paid.tcp
        change_command(ctx, piece.side, tcp=tcp, icp=command.icp - paid.icp)
    if paid.chips and piece.owner:
        ctx.change_seat(piece.owner, points=ctx.table.seat(piece.owner).points - paid.chips)
    ctx.tell(PointsPaid(piece, paid, battlefield(ctx.table).command(piece.side)))
    if paid.tcp and command.icp > paid.icp:
        ctx.tell(Reminder("This round's command points couldn't reach it. /comms purpose:points tries for them first."))
    return sum(paid)
