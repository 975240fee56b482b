"""Going back to an earlier entry: re-rolls and undo, each as one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.transaction import Played
from bot.app.versions import versions
from bot.replies.card import Card, describe
from rules.actions.reroll import Reroll, reroll
from rules.actions.undo import Undo, undo
from rules.core.people import Actor
from rules.engine.ground.accounts import Account, told_events
from rules.engine.history import Step, Timeline, rerolled_dice


@dataclass(frozen=True)
class RerollMade:
    """An action as it now reads, with the dice that changed and what paid for them."""

    played: Played
    seq: int
    by: Actor
    was: tuple[int, ...]  # both empty for readers who haven't seen all its dice
    now: tuple[int, ...]
    payment: tuple[object, ...]  # its events


@dataclass(frozen=True)
class UndoMade:
    """A step has been taken back."""

    step: Step
    by: Actor
    was: object  # its result
    restored: Played | None  # what stands again, when the step was a re-roll


class RerollDie(Reroll, Operation, tag="RerollDie"):
    """Pay for a re-roll, and play the history again with it."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            history = await transaction.history()
            done = reroll(history, self, caller.actor, caller.next_origin, transaction.next_seq)
            timeline, step = done.timeline, done.step
            transaction.rewrite(history, timeline, since=step.seq)
            played, payment = _replayed(timeline, step), timeline.outcome(done.payment).events

            def card(account: Account) -> Card:
                known = played._replace(outcome=account.outcome)
                was, now = (done.was, done.now) if known.outcome.rolls == played.outcome.rolls else ((), ())
                paid = told_events(payment, account.view)
                return describe(RerollMade(known, step.seq, caller.actor, was, now, paid), account.view)

            told = versions(played.outcome, step.actor.id, card)
            return transaction.enter(done.payment.command, told, origin=step.origin, replaces=step.seq)


class TakeBack(Undo, Operation, tag="TakeBack"):
    """Play the history again without its last change."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            history = await transaction.history()
            done = undo(history, self, caller.actor)
            timeline, step = done.timeline, done.step
            transaction.rewrite(history, timeline, since=(done.restored or step).seq)
            restored = _replayed(timeline, done.restored) if done.restored else None

            def card(account: Account) -> Card:
                known = restored and restored._replace(outcome=account.outcome)
                made = describe(UndoMade(step, caller.actor, account.outcome.result, known), account.view)
                return made.but(facts={**made.facts, "balances": transaction.table.balances}, drawing=None)

            told = versions(restored.outcome if restored else done.was, step.actor.id, card)
            return transaction.enter("undo", told, undoes=step.seq)


def _replayed(timeline: Timeline, step: Step) -> Played:
    """With the table just after the action, but with the chips that there are now."""
    outcome, end = timeline.outcome(step), timeline.end
    outcome = outcome._replace(table=outcome.table.but(session=end.session, names=end.names))
    return Played(outcome, step.actor, step.origin, rerolled_dice(timeline.steps, step.origin).total())
