"""Checks that a unit may act, and spends its actions."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from rules.core.memo import memoised
from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.action import Action, Command, PlanT
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit, Reminder
from rules.engine.interfaces.announcements import ensure_combat
from rules.engine.models.settings import Game
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, require_enemy, seen_piece
from rules.engine.turns.faults import TurnFault, enforce, reminders
from rules.engine.turns.waiting import NoActionLeft
from rules.stargrunt.ground.markers import show
from rules.stargrunt.models.hindrances import STANDING_DEEDS, Deed
from rules.stargrunt.models.unit import ACTIONS, Cover, U, Unit


class OrderCommand(Command):
    """A Stargrunt command, as typed."""

    game: ClassVar[Game] = "stargrunt"


class Order(Action[PlanT]):
    """A Stargrunt action."""

    game: ClassVar[Game] = "stargrunt"


class Effort(NamedTuple):
    """What an order takes out of an activation."""

    actions: int = 1
    once: tuple[str, ...] = ()  # what can't be done twice in one, in words that follow "has already"
    risks: tuple[str, ...] = ()  # what its reaction tests are for, in words that follow "to"
    quiet: bool = False  # it doesn't give a stealthy unit away


ONE_ACTION = Effort()
REORGANISING = Effort(once=("reorganised",))


@dataclass(frozen=True)
class UnitStatus(OfUnit[Unit]):
    """A unit's state after an action, for its card."""


def report(ctx: ActionContext, unit: Unit) -> None:
    ctx.tell(UnitStatus(ctx.latest(unit)))


@memoised
def own_unit(table: Table, actor: Actor, unit: PieceId, kind: type[U]) -> U:
    """A unit of the actor's that is still in the fight."""
    return in_play(own_piece(table, actor, unit, kind))


def enemy_unit(table: Table, actor: Actor, unit: PieceId, kind: type[U]) -> U:
    """A unit that the actor sees, and that can be attacked."""
    target = in_play(seen_piece(table, actor, unit, kind))
    require_enemy(table, actor, target)
    if target.riding:
        raise Refusal(f"{target.name} is aboard a vehicle. Attack that instead.")
    return target


def is_refereed(table: Table, unit: Unit) -> bool:
    """Whether Adjutant knows enough of the unit's doings to apply nerve and panic unasked."""
    return table.kept or table.position(unit) is not None


def friendly_fire(attacker: Unit, target: Unit) -> list[Reminder]:
    return [Reminder(f"{target.name} is on the same side as {attacker.name}.")] if target.side == attacker.side else []


def in_play(unit: U) -> U:
    if unit.out_of_action:
        raise Refusal(
            f"{unit.name} is {unit.out_of_action}. Name another unit, or bring it back with /edit or /roster reset."
        )
    return unit


def as_reported(unit: U, *, moved: bool | None = None, cover: Cover | None = None, defences: bool | None = None) -> U:
    """Miniatures move by hand, so what a player says of one replaces what was last known."""
    if moved and not (unit.turn.moved or unit.turn.actions):
        unit = unit.having_moved()  # it hasn't acted here this round, so it left whatever position it had
    if moved is not None:
        unit = unit.this_turn(moved=moved)
    return unit if cover is None and defences is None else unit.sheltered(cover, defences)


def require_able(table: Table, unit: Unit, deed: Deed, effort: Effort = ONE_ACTION) -> None:
    if deed not in (*unit.deeds, *STANDING_DEEDS):
        raise Refusal(f"{unit.name} is a {unit.noun}, which can't {deed}. Name another unit.")
    require_actions(table, unit, effort)
    for state, bars, way_out in unit.hindrances:
        if deed in bars:
            raise Refusal(f"{unit.name} can't {deed} while {state}. {way_out}")


def require_actions(table: Table, unit: Unit, effort: Effort = ONE_ACTION) -> None:
    if unit.in_panic:
        raise Refusal(f"{unit.name} is panicked, and can only try to recover. That is /squad panic.")
    require_time(table, unit, effort)


def require_time(table: Table, unit: Unit, effort: Effort) -> None:
    enforce(table, overreach(unit, effort))
    if unit.turn.assaulted and effort.actions and not unit.turn.granted:
        raise Refusal(f"{unit.name}'s assault took its whole activation. /combat round starts the next round.")


def require_whole_activation(unit: Unit, what: str) -> None:
    if unit.actions_left < ACTIONS:
        raise Refusal(
            f"{what} must be a squad's only action, and {unit.name} has acted this round. "
            "/combat round starts the next."
        )


def require_will_to_fire(table: Table, unit: Unit, target: Unit) -> None:
    if unit.confidence == "Broken" and is_refereed(table, unit) and target.id not in unit.fired_on_by:
        raise Refusal(f"{unit.name} is Broken, and fires only at units that have fired on it. /squad rally it.")


def require_calm(table: Table, unit: Unit) -> None:
    """Refuse a reorganise to a squad that is suppressed in the open."""
    exposed = unit.shelter == "none" and not (unit.driven or unit.riding)
    if exposed and unit.suppression and is_refereed(table, unit):
        raise Refusal(f"{unit.name} is suppressed in the open, so it can't reorganise. Try /squad unsuppress.")


def repeated(unit: Unit, effort: Effort) -> list[str]:
    return [deed for deed in effort.once if deed in unit.turn.done]


def overreach(unit: Unit, effort: Effort) -> TurnFault | None:
    """Why the rules of the round don't allow that."""
    if effort.actions > unit.actions_left:
        used = f"its {ACTIONS} actions" if not unit.actions_left else "one of the two actions that this takes"
        cause = f"had already used {used}"
    elif done := repeated(unit, effort):
        cause = f"has already {listed(done)} in this activation"
    elif barred := [risk for risk in effort.risks if risk in unit.turn.failed]:
        cause = f"has failed its test to {barred[0]} this round"
    else:
        return None
    return TurnFault(f"{unit.name} {cause}.", advice="/combat round starts the next round.", refusal=NoActionLeft)


def activate(ctx: ActionContext, unit: U, effort: Effort = ONE_ACTION) -> U:
    """Spend its actions, those of a transferred activation first. That gives away a hidden unit."""
    ensure_combat(ctx)
    unit = ctx.latest(unit) if effort.quiet and unit.stealthy else show(ctx, unit)
    for reminder in reminders(ctx.table, overreach(unit.but(name="The hidden unit") if unit.hidden else unit, effort)):
        ctx.tell(reminder)
    unit = unit.this_turn(dashing=False)
    turn, done = unit.turn, (*unit.turn.done, *effort.once)
    if not turn.granted:
        return ctx.put(unit.this_turn(actions=turn.actions + effort.actions, done=done))
    left = max(0, turn.granted - effort.actions)
    return ctx.put(unit.this_turn(granted=left, done=done if left else ()))


def commit(ctx: ActionContext, unit: U) -> U:
    """Spend a whole activation on an assault."""
    own = not ctx.latest(unit).turn.granted
    unit = activate(ctx, unit, Effort(ACTIONS))
    return ctx.put(unit.this_turn(assaulted=own or unit.turn.assaulted))


def balk(ctx: ActionContext, unit: U, risk: str) -> U:
    """A failed reaction test bars what it was for until the next round."""
    unit = ctx.latest(unit)
    return ctx.put(unit.this_turn(failed=tuple(dict.fromkeys([*unit.turn.failed, risk]))))
