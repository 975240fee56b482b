"""Going back to an earlier entry: re-rolls and undo, each as one transaction."""

import asyncio
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.app.big_tables import is_long, paced
from bot.app.caller import Caller
from bot.app.cards.versions import Version, replies, versions
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.transaction import Played, Transaction
from bot.app.turns import flow
from bot.app.turns.reminders import is_dawdling
from bot.app.workers import BIG_TABLES
from bot.replies.card import Card, describe
from rules.actions.reroll import Reroll, reroll, step_to_reroll
from rules.actions.undo import Undo, step_to_undo, undo
from rules.core.people import Actor
from rules.core.refusals import NoSession
from rules.engine.accounts import Account, told_events
from rules.engine.history import History, Step, Timeline, rerolled_dice
from rules.engine.running import Outcome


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


class Rewrite(Operation):
    """A request that replays history. That can take seconds, in which even a thread would slow every table."""

    @abstractmethod
    def target(self, history: History, actor: Actor) -> Step:
        """The step that it is aimed at. This refuses whoever hasn't the right, before any work is done."""

    @abstractmethod
    def correct(self, transaction: Transaction, history: History) -> list[Version]:
        """Rewrite the history and log it, and return every version of what was done."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            history = await transaction.history(service.database)
            target = await paced(history.present, partial(self.target, history, caller.actor))
            job = partial(self._cards, history=history)
            if is_long(history, target):
                return await transaction.in_worker(BIG_TABLES, job)
            return await asyncio.to_thread(job, transaction)

    def _cards(self, transaction: Transaction, history: History) -> list[Card]:
        told = replies(self.correct(transaction, history), transaction.caller.actor.id)
        return flow.carried_on(transaction, history.present, transaction.ready(told))


class RerollDie(Reroll, Rewrite, tag="RerollDie"):
    """Pay for a re-roll, and play the history again with it."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        table = await service.table(caller.table_id)
        if table.session is None and (self.entry is None or table.early_log):
            raise NoSession
        return await super().serve(service, caller)

    def target(self, history: History, actor: Actor) -> Step:
        return step_to_reroll(history, self, actor)

    def correct(self, transaction: Transaction, history: History) -> list[Version]:
        caller = transaction.caller
        done = reroll(history, self, caller.actor, caller.next_origin, transaction.next_seq)
        timeline, step = done.timeline, done.step
        transaction.rewrite(history, timeline, since=step.seq)
        played, payment = _replayed(timeline, step), timeline.outcome(done.payment).events

        def card(account: Account) -> Card:
            known = played._replace(outcome=account.outcome)
            was, now = (done.was, done.now) if known.outcome.rolls == played.outcome.rolls else ((), ())
            paid = told_events(payment, account.view, timeline.end)
            return describe(RerollMade(known, step.seq, caller.actor, was, now, paid), account.view)

        told = versions(played.outcome, step.actor.id, card)
        transaction.enter(done.payment.command, told, caller.actor, origin=step.origin, replaces=step.seq)
        return told


class TakeBack(Undo, Rewrite, tag="TakeBack"):
    """Play the history again without its last change."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        return await Rewrite.serve(self.but(late=await is_dawdling(service, caller)), service, caller)

    def target(self, history: History, actor: Actor) -> Step:
        return step_to_undo(history, self, actor)

    def correct(self, transaction: Transaction, history: History) -> list[Version]:
        done = undo(history, self, transaction.caller.actor)
        transaction.rewrite(history.counting_an_undo(), done.timeline, since=(done.restored or done.step).seq)
        restored = _replayed(done.timeline, done.restored) if done.restored else None
        for step, was in reversed(done.followers):
            _enter_undo(transaction, step, was, None)
        return _enter_undo(transaction, done.step, done.was, restored)


def _enter_undo(transaction: Transaction, step: Step, was: Outcome, restored: Played | None) -> list[Version]:
    actor = transaction.caller.actor

    def card(account: Account) -> Card:
        known = restored and restored._replace(outcome=account.outcome)
        made = describe(UndoMade(step, actor, account.outcome.result, known), account.view)
        return made.but(facts={**made.facts, "balances": transaction.table.balances}, drawing=None)

    told = versions(restored.outcome if restored else was, step.actor.id, card)
    transaction.enter("undo", told, actor, undoes=step.seq)
    return told


def _replayed(timeline: Timeline, step: Step) -> Played:
    """With the table just after the action, but with the chips that there are now."""
    outcome, end = timeline.outcome(step), timeline.end
    outcome = outcome._replace(table=outcome.table.but(session=end.session, names=end.names))
    return Played(outcome, step.actor, step.origin, rerolled_dice(timeline.steps, step.origin).total())
