"""Panic: the one test that raw troops take at their first taste of battle, and getting over it."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import nonzero
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, Reminder
from rules.engine.legality import Correction, LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.stargrunt.ground.sight import in_sight, known_enemies, on_the_ground
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import Attempted, Tried, attempt, trial
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    activate,
    is_refereed,
    own_unit,
    report,
    require_time,
)

RAW = ("Untrained", "Green")


@dataclass(frozen=True)
class PanicTested(InSight):
    """A squad has taken its panic test."""

    squad: Squad
    tried: Tried

    def named(self) -> Mentions:
        return [self.squad]


def _recovering(squad: Squad) -> Effort:
    return Effort(squad.recovery_actions, quiet=True)


def _try_nerve(ctx: ActionContext, squad: Squad) -> Tried:
    rules = rules_of(ctx.table)
    return attempt(ctx, squad, trial(rules, squad, "panic", *nonzero((rules.nerve.panic, "threat"))))


def roll_panic(ctx: ActionContext, squad: Squad) -> PanicTested:
    squad = ctx.latest(squad)
    tried = _try_nerve(ctx, squad)
    return PanicTested(ctx.put(squad.but(panic_tested=True, panicked=not tried.passed)), tried)


def check_attacked(ctx: ActionContext, target: Unit, attacker: Unit | None = None) -> None:
    """Raw troops test when they are first attacked, and Regulars when terror troops do it."""
    squad = ctx.latest(target)
    if not isinstance(squad, Squad) or squad.panic_tested or squad.out_of_action:
        return
    terrified = attacker and attacker.terrifies and squad.quality == "Regular"
    if not (squad.quality in RAW or terrified):
        return
    if is_refereed(ctx.table, squad):
        ctx.tell(roll_panic(ctx, squad))
    elif not squad.fired_on_by:
        ctx.tell(Reminder(f"{squad.name} may panic at this. /squad panic takes its test."))


def check_sightings(ctx: ActionContext) -> None:
    """Untrained troops test on first seeing any enemy, and Green ones on seeing armor or power armor."""
    table = ctx.table
    for squad, place in on_the_ground(table):
        if isinstance(squad, Squad) and squad.quality in RAW and not (squad.panic_tested or squad.hidden):
            feared = (
                at for foe, at in known_enemies(table, squad) if squad.quality == "Untrained" or foe.looks_armored
            )
            if any(in_sight(table, place, at) for at in feared):
                ctx.tell(roll_panic(ctx, squad))


class PanicCommand(OrderCommand, tag="sg.panic-typed"):
    """/squad panic, as typed: the test, or for a panicked squad the recovery."""

    squad: str

    def resolve(self, ctx: ActionContext) -> "CheckPanic | Recover":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        return Recover(unit=squad.id) if squad.panicked else CheckPanic(unit=squad.id)


class CheckPanic(Order[Squad], tag="sg.panic", command="squad panic"):
    """Take the panic test, for something that happened away from the bot."""

    in_battle = Correction()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Squad:
        squad = own_unit(table, actor, self.unit, Squad)
        if squad.quality not in (*RAW, "Regular"):
            raise Refusal(f"{squad.name} is {squad.quality}, and such troops never panic.")
        if squad.panic_tested:
            raise Refusal(f"{squad.name} has taken its panic test, and there is only one a game.")
        return squad

    def apply(self, ctx: ActionContext, plan: Squad) -> PanicTested:
        tested = roll_panic(ctx, plan)
        report(ctx, plan)
        return tested


class Recover(Order[Squad], tag="sg.recover", command="squad panic", by="unit"):
    """Try to get over panic."""

    in_battle = LegalOrder()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Squad:
        squad = own_unit(table, actor, self.unit, Squad)
        if not squad.panicked:
            raise Refusal(f"{squad.name} isn't panicked, so it is free to act.")
        require_time(table, squad, _recovering(squad))
        return squad

    def apply(self, ctx: ActionContext, plan: Squad) -> Attempted:
        squad = activate(ctx, plan, _recovering(plan))
        tried = _try_nerve(ctx, squad)
        squad = ctx.put(squad.after_recovery(rules_of(ctx.table), tried.face, passed=tried.passed))
        report(ctx, squad)
        return Attempted(squad, "recover", tried)
