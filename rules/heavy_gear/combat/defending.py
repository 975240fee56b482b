"""Asking a piece's owner what to spend on its defence, against an attack, a zone or a blast."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, ClassVar, NamedTuple

from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt
from rules.engine.action import Action, PlanT
from rules.engine.awaited import Awaited
from rules.engine.checks import NO_STAKE, Stake, Staked, affordable
from rules.engine.context import ActionContext
from rules.engine.events import Event, InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.orders.standing import defend_order
from rules.engine.payments import chips_in_hand
from rules.engine.permissions import controllers, controls, seen_piece
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.command import points
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.units import crew

MAX_WAITING = 10


class Incoming(Awaited):
    """Something is about to strike a piece, and nothing is rolled until its owner answers."""

    lapses: ClassVar[tuple[str, str]] = ("attack", "a defence")
    task: ClassVar[str] = "defend"

    target: PieceId

    @property
    def about(self) -> tuple[PieceId, ...]:
        return (self.target,)

    @property
    @abstractmethod
    def defence(self) -> Attempt | None:
        """The roll as it stood when the question was put. A view has none."""

    @abstractmethod
    def land(self, ctx: ActionContext, plan: "DefencePlan") -> Event:
        """Roll it, and return what came of that."""

    def deciders(self, table: Table) -> list[UserId]:
        return controllers(table, [self.target])

    def answers(self, view: TableView) -> Iterator[Request]:
        yield from (Defend(attack=self.id), Defend(attack=self.id, chips=1), Defend(attack=self.id, points=1))

    def default(self, table: Table) -> Action[Any]:
        return Defend(attack=self.id)


class Hazard(Incoming):
    """Fire that has been rolled already: a zone's, a blast's or the rest of a burst."""

    source: str  # as in "Zone 1"
    threshold: int
    attempt: Attempt | None = None

    @property
    def defence(self) -> Attempt | None:
        return self.attempt

    def meet(self, ctx: ActionContext, target: Fighter, *, may_wait: bool) -> Event:
        """Ask the target's owner, or else roll it now."""
        if may_wait and self.threshold and can_wait(ctx.table, target):
            return self.ask(ctx, target)
        return self.land(ctx, DefencePlan(self, target, self.unasked(ctx, target), brace=False))

    def ask(self, ctx: ActionContext, target: Fighter) -> "DefenceWanted":
        stored = ctx.wait_for(self)
        return DefenceWanted(target, self.source, stored.id, self.threshold, means_of_defence(ctx.table, target))

    def unasked(self, ctx: ActionContext, target: Fighter) -> Stake:
        """Spend whatever the target's standing order says."""
        return spend_unasked(
            ctx, target, lambda: prospects.chance_below(ctx.table, ctx.latest(target), self.attempt, self.threshold)
        )


@dataclass(frozen=True)
class DefenceWanted(InSight):
    """A hazard has begun to wait."""

    target: Fighter
    source: str
    id: str
    threshold: int
    means: Stake = field(compare=False)

    def named(self) -> Mentions:
        return [self.target]


def means_of_defence(table: Table, target: Fighter) -> Stake:
    """What the target's owner could put into its defence."""
    chips = chips_in_hand(table, target.owner)
    braced = target.turn.braced and not points.buys_dice(table)  # a second point would add nothing
    return Stake(chips, 0 if braced else sum(points.available(table, target)) // points.defence_price(table))


def is_asked(table: Table, target: Fighter) -> bool:
    """Whether its owner is there, wants to be asked, and has anything to spend."""
    present = target.owner in table.running.seated and defend_order(table, target) == "ask"
    return present and not crew.disabled(table, target) and means_of_defence(table, target).dice(table) > 0


def can_wait(table: Table, target: Fighter) -> bool:
    """Whether a hazard waits for the target's owner. It can't be refused, so past the limit it is simply rolled."""
    return is_asked(table, target) and len(table.waiting(Incoming)) < MAX_WAITING


def brace(ctx: ActionContext, target: Fighter) -> None:
    points.pay_points(ctx, target, points.defence_price(ctx.table))
    ctx.put(ctx.latest(target).this_turn(braced=1))


def spend_unasked(ctx: ActionContext, target: Fighter, chance: Callable[[], Fraction]) -> Stake:
    """Put a point on the defence if a standing order says so, and the `chance` of a hit is over a half."""
    table, target = ctx.table, ctx.latest(target)
    eager = defend_order(table, target) == "free" and not crew.disabled(table, target)
    if not (eager and means_of_defence(table, target).points and chance() > 0.5):
        return NO_STAKE
    if points.buys_dice(table):
        return Stake(points=1)
    brace(ctx, target)
    return NO_STAKE


def with_gm(table: Table, user: UserId | None) -> str:
    name = table.name(user)
    return f"{name} or the GM" if any(gm != user for gm in table.gms) else name


class DefencePlan(NamedTuple):
    """How a waiting attack is to be met."""

    pending: Incoming
    target: Fighter
    stake: Stake  # in dice
    brace: bool  # points for a bonus, under the tactical rules

    def paid(self, ctx: ActionContext) -> Stake:
        """Spend any points on the bonus, and return the dice to buy."""
        if self.brace:
            brace(ctx, self.target)
        return self.stake


class AboutAnAttack(Action[PlanT], command="attack"):
    """An answer to something that waits for a defence."""

    attack: str  # the decision's id

    def pieces(self, table: Table) -> list[Piece]:
        pending = table.waiting(Incoming).get(self.attack)
        return [table.pieces[piece] for piece in pending.about] if pending else []

    def pending(self, table: Table) -> Incoming:
        if pending := table.waiting(Incoming).get(self.attack):
            return pending
        raise Refusal("That attack has been settled already, or lapsed with its round.")


class Defend(Staked, AboutAnAttack[DefencePlan], tag="Defend"):
    """Meet a waiting attack, and roll it. Points buy a die under the addenda, and a bonus under the tactical rules."""

    in_battle = LegalOrder()

    def plan(self, table: Table, actor: Actor) -> DefencePlan:
        pending = self.pending(table)
        target = seen_piece(table, actor, pending.target, Fighter)
        if not controls(table, actor.id, target):
            raise Refusal(f"That is for {with_gm(table, target.owner)} to answer.")
        if crew.disabled(table, target):
            return DefencePlan(pending, target, NO_STAKE, brace=False)
        wanted = Stake(self.chips, self.points if points.buys_dice(table) else 0)
        stake = affordable(table, actor, target, pending.defence or Attempt(0), wanted)
        braces = bool(self.points) and not (stake.points or target.turn.braced)
        if braces:
            points.require_points(table, target, points.defence_price(table))
        return DefencePlan(pending, target, stake, braces)

    def apply(self, ctx: ActionContext, plan: DefencePlan) -> Event:
        ctx.settle(plan.pending)
        return plan.pending.land(ctx, plan)
