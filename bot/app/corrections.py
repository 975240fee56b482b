"""Going back to an earlier entry: re-rolls and undo, each as one transaction."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.transaction import Played
from bot.replies.card import Card, describe
from rules.actions.reroll import Reroll, reroll
from rules.actions.undo import Undo, undo
from rules.core.people import Actor
from rules.engine.history import Step, Timeline, rerolled_dice
from rules.engine.view import TableView


@dataclass(frozen=True)
class RerollMade:
    """An action as it now reads, with the dice that changed and what paid for them."""

    played: Played
    seq: int
    by: Actor
    was: tuple[int, ...]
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
            played = _replayed(timeline, step)
            made = RerollMade(played, step.seq, caller.actor, done.was, done.now, timeline.outcome(done.payment).events)
            card = transaction.enter(
                done.payment.command,
                describe(made, _view(played, timeline)),
                played.outcome.rolls,
                readers=[step.actor.id, *played.outcome.confidants],
                origin=step.origin,
                replaces=step.seq,
            )
        return [card]


class TakeBack(Undo, Operation, tag="TakeBack"):
    """Play the history again without its last change."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            history = await transaction.history()
            done = undo(history, self, caller.actor)
            timeline, step = done.timeline, done.step
            transaction.rewrite(history, timeline, since=(done.restored or step).seq)
            restored = _replayed(timeline, done.restored) if done.restored else None
            view = _view(restored, timeline) if restored else done.was.view()
            card = describe(UndoMade(step, caller.actor, done.was.result, restored), view)
            card = card.but(private=step.secret, facts={**card.facts, "balances": transaction.table.balances})
            card = transaction.enter("undo", card, readers=[step.actor.id, *step.confidants], undoes=step.seq)
        return [card]


def _replayed(timeline: Timeline, step: Step) -> Played:
    return Played(timeline.outcome(step), step.actor, step.origin, rerolled_dice(timeline.steps, step.origin).total())


def _view(played: Played, timeline: Timeline) -> TableView:
    """The table just after the action, but with the chips that there are now."""
    end = timeline.end
    return played.outcome._replace(table=played.outcome.table.but(session=end.session, names=end.names)).view()
