"""The chain of command: getting a message through, and transferring an action."""

from dataclasses import dataclass
from typing import get_args

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.turns.faults import TurnFault, enforce, reminders
from rules.engine.view import TableView
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.contest import quality_die
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.unit import ACTIONS, CommandLevel, Unit
from rules.stargrunt.morale.trials import Trial, Tried, attempt
from rules.stargrunt.movement.advance import Inches
from rules.stargrunt.turn.acting import Order, OrderCommand, activate, own_unit, require_actions

LEVELS: tuple[CommandLevel, ...] = get_args(CommandLevel)


def levels_skipped(one: CommandLevel, other: CommandLevel) -> int:
    return max(0, abs(LEVELS.index(one) - LEVELS.index(other)) - 1)


def commands(superior: Unit, unit: Unit) -> bool:
    return superior.side == unit.side and LEVELS.index(superior.command) > LEVELS.index(unit.command)


def require_command(superior: Unit, unit: Unit) -> None:
    if not commands(superior, unit):
        raise Refusal(
            f"{superior.name} doesn't command {unit.name}. That takes a unit of its side with a higher command level, "
            "such as a stock command squad."
        )


def communication(table: Table, actor: Actor, sender: Unit, receiver: Unit, distance: float | None) -> Trial | None:
    """The roll that a message needs, if it needs one. Off the map, one with no distance does."""
    rules, ground = rules_of(table), ground_under(table, sender, receiver)
    ground.admit(actor, distance=distance)
    inches = ground.distance(sender, receiver, distance)
    if inches is not None and inches <= rules.command.earshot:
        return None
    return message_test(rules, sender, receiver.command, receiver.lv)


def message_test(rules: StargruntRules, sender: Unit, level: CommandLevel, lv: int) -> Trial:
    """The roll to reach somebody of that command level and leadership value."""
    shift = levels_skipped(sender.command, level) * rules.command.skipped
    die = quality_die(rules, sender, "communication").shifted(shift, "for levels skipped")
    return Trial(die, max(sender.lv, lv), ())


def _second_transfer(unit: Unit) -> TurnFault | None:
    cause = f"{unit.name} has had a transfer this round, and gets only one."
    return TurnFault(cause, "Name another unit.") if unit.turn.transferred else None


@dataclass(frozen=True)
class TransferPlan:
    """A transfer, worked out up to the dice."""

    commander: Unit
    unit: Unit
    message: Trial | None


@dataclass(frozen=True)
class Transferred(InSight):
    """A commander has tried to hand an action down."""

    plan: TransferPlan
    message: Tried | None

    def named(self) -> Mentions:
        return self.plan.commander, self.plan.unit

    @property
    def passed(self) -> bool:
        return self.message is None or self.message.passed


class TransferCommand(OrderCommand, PreviewableCommand, tag="sg.transfer-typed"):
    """/squad transfer, as typed."""

    squad: str
    to: str
    distance: Inches | None = None

    def resolve(self, ctx: ActionContext) -> "Transfer":
        commander, unit = names.acting(ctx, self.squad, Unit, "squad"), names.placed(ctx, self.to, Unit, "to")
        return Transfer(unit=commander.id, to=unit.id, distance=self.distance)


class Transfer(Order[TransferPlan], tag="sg.transfer", command="squad transfer", by="unit"):
    """Spend a commander's action to give a subordinate a whole activation at once."""

    in_battle = LegalOrder()

    unit: PieceId
    to: PieceId
    distance: Inches | None = None

    def plan(self, table: Table, actor: Actor) -> TransferPlan:
        commander, unit = own_unit(table, actor, self.unit, Unit), own_unit(table, actor, self.to, Unit)
        require_command(commander, unit)
        require_actions(table, commander)
        enforce(table, _second_transfer(unit))
        return TransferPlan(commander, unit, communication(table, actor, commander, unit, self.distance))

    def asides(self, table: Table, plan: TransferPlan) -> list[Assumed | Reminder]:
        far = {f"more than {rules_of(table).command.earshot}″ apart": self.distance is None}
        ground = ground_under(table, plan.commander, plan.unit)
        return [*reminders(table, _second_transfer(plan.unit)), *ground.assumed(far)]

    def apply(self, ctx: ActionContext, plan: TransferPlan) -> Transferred:
        commander, unit = activate(ctx, plan.commander), show(ctx, plan.unit)
        transferred = Transferred(plan, attempt(ctx, commander, plan.message) if plan.message else None)
        if transferred.passed:
            ctx.put(unit.this_turn(granted=ACTIONS, transferred=True, done=(), pursuit=0))
        return transferred

    def forecast(self, view: TableView, plan: TransferPlan) -> Forecast:
        heard = odds.of_passing(plan.message) if plan.message else odds.CERTAIN
        return Forecast(plan, {"gets through": heard, "doesn't get through": 1 - heard})
