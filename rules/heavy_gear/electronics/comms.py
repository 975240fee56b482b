"""/comms: getting a message through."""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.chances import to_reach
from rules.dice.silhouette import Attempt, Check, net
from rules.engine.action import Action, Command
from rules.engine.checks import NO_STAKE, Stake, Staked, check, pool_size
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.heavy_gear.command.leaders import commander
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.skill import INFORMATION_WARFARE
from rules.heavy_gear.models.turn import Purpose
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, finding, readiness


@dataclass(frozen=True)
class Transmission(InSight):
    """A message, and whether it got through the jamming."""

    sender: Fighter
    purpose: Purpose
    ecm: int | None
    check: Check | None  # None when comms are open

    def named(self) -> Mentions:
        return [self.sender]

    @property
    def through(self) -> bool:
        return self.check is None or self.check.total > (self.ecm or 0)


def attempt(table: Table, sender: Fighter) -> Attempt:
    eccm = spectrum.interference(table, sender.side).eccm
    return crew.skill(table, sender, INFORMATION_WARFARE).plus((sender.rating("comms") or 0, "Comms"), (eccm, "ECCM"))


def chance(table: Table, sender: Fighter, stake: Stake = NO_STAKE) -> Fraction:
    """That a message gets through."""
    if spectrum.open_comms(table, sender):
        return Fraction(1)
    ecm, tried = spectrum.interference(table, sender.side).ecm or 0, attempt(table, sender)
    return to_reach(ecm + 1, pool_size(table, sender, tried, stake), net(tried.modifiers))


def transmit(ctx: ActionContext, sender: Fighter, purpose: Purpose, stake: Stake = NO_STAKE) -> Transmission:
    """The sender rolls if it must. That takes no action."""
    ecm = spectrum.interference(ctx.table, sender.side).ecm
    if spectrum.open_comms(ctx.table, sender):
        return Transmission(sender, purpose, ecm, None)
    return Transmission(sender, purpose, ecm, check(ctx, "comms", sender, attempt(ctx.table, sender), stake))


def needs_roll(table: Table, sender: Fighter, piece: Fighter, purpose: Purpose) -> bool:
    """Whether a message for `piece`'s purpose must be rolled for."""
    passed = purpose != "support" and purpose in piece.turn.comms_passed
    return not (passed or spectrum.open_comms(table, sender))


def require_try(table: Table, sender: Fighter, piece: Fighter, purpose: Purpose) -> None:
    messages = 1 if purpose == "points" else max(1, sequence.actions_allowed(table, piece))
    tries = messages * rules_of(table).comms.tries
    if piece.turn.comms_failed.count(purpose) >= tries and needs_roll(table, sender, piece, purpose):
        raise Refusal(f"{piece.name} has had its try at that this round. Wait for the next, or counter with /eccm.")


def contact(
    ctx: ActionContext, sender: Fighter, piece: Fighter, purpose: Purpose, stake: Stake = NO_STAKE
) -> Transmission:
    """Transmit, and remember for the round how `piece` fared."""
    sent = transmit(ctx, sender, purpose, stake)
    if sent.check:
        piece = ctx.latest(piece)
        record = "comms_passed" if sent.through else "comms_failed"
        ctx.put(piece.this_turn(**{record: (*getattr(piece.turn, record), purpose)}))
    return sent


class CommunicateCommand(Staked, Command, tag="Communicate"):
    """/comms, as typed."""

    unit: str | None = None
    purpose: Purpose = "support"

    def resolve(self, ctx: ActionContext) -> "Communicate":
        unit = finding.own_with(ctx, self.unit, "comms")
        return Communicate(unit=unit.id, purpose=self.purpose, **self.options(Staked))


class MessagePlan(NamedTuple):
    """Who sends a message, and for whom."""

    sender: Fighter
    unit: Fighter
    stake: Stake | None  # None if it needs no roll


class Communicate(Staked, Action[MessagePlan], tag="hg.comms", command="comms"):
    """Send a message. One for points is sent by the leader, to the unit."""

    in_battle = LegalOrder("purpose")

    unit: PieceId
    purpose: Purpose = "support"

    def set_up(self, ctx: ActionContext) -> None:
        if needs_roll(ctx.table, *self._parties(ctx.table, ctx.actor), self.purpose):
            sequence.open_combat(ctx)

    def plan(self, table: Table, actor: Actor) -> MessagePlan:
        sender, unit = self._parties(table, actor)
        require_try(table, sender, unit, self.purpose)
        if not needs_roll(table, sender, unit, self.purpose):
            return MessagePlan(sender, unit, None)
        return MessagePlan(sender, unit, self.stake(table, actor, sender, attempt(table, sender)))

    def apply(self, ctx: ActionContext, plan: MessagePlan) -> Transmission:
        if plan.stake is None:
            return Transmission(plan.sender, self.purpose, spectrum.interference(ctx.table, plan.unit.side).ecm, None)
        return contact(ctx, plan.sender, plan.unit, self.purpose, plan.stake)

    def _parties(self, table: Table, actor: Actor) -> tuple[Fighter, Fighter]:
        unit = readiness.require_comms(readiness.own_unit(table, actor, self.unit))
        if self.purpose != "points":
            return unit, unit
        if not sequence.by_leaders(table):
            raise Refusal("/cp give passes points, and makes its own comms roll if it needs one.")
        chief = commander(table, unit.side)
        if chief is None or chief.piece.id == unit.id:
            raise Refusal(f"{unit.name} leads its side, so needs no comms for points. Name the vehicle to reach.")
        return readiness.require_comms(chief.piece), unit
