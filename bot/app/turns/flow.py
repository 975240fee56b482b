"""Takes the automatic steps that follow a change when turns are kept, and makes the card that says who is next."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app import reach
from bot.app.caller import Caller
from bot.app.cards import outbox
from bot.app.cards.folding import folded
from bot.app.cards.versions import known_to
from bot.app.transaction import Idle, Transaction
from bot.app.turns import reports
from bot.app.turns.reminders import changed_wait
from bot.replies.card import Card, describe
from bot.replies.deeds import NewRound
from bot.store.outbox import drop_calls, drop_private
from rules.actions.reroll import Reroll
from rules.battles.flow import MAX_STEPS, called, next_step
from rules.core.people import Actor, UserId
from rules.core.piece import Side
from rules.engine.models.state import Table
from rules.engine.permissions import people_of
from rules.engine.request import TableRequest
from rules.engine.viewing import view_of


class TurnCall(NamedTuple):
    """The game has begun to wait for somebody else, or for something else."""

    sides: Sequence[Side]
    pings: Sequence[UserId]


def play(transaction: Transaction, request: TableRequest, small_print: Sequence[str] = ()) -> list[Card]:
    """Carry out the caller's request, and all that follows from it. The small print goes on its first card."""
    if transaction.idle:
        raise Idle
    before = transaction.table
    first, *rest = transaction.play(request)
    return carried_on(transaction, before, [first.but(working=[*first.working, *small_print]), *rest])


def carried_on(transaction: Transaction, before: Table, cards: list[Card]) -> list[Card]:
    """The cards of a change from `before`, then those of whatever follows from it."""
    cards = [_logged(transaction, card) for card in cards]
    if not (before.kept or transaction.table.kept):
        cards = [folded(card, transaction.table, transaction.caller.time) for card in cards]
        return [posted(transaction, card) if card.pings else card for card in cards]
    return announced(transaction, before, automatic_steps(transaction), cards)


def automatic_steps(transaction: Transaction) -> list[Card]:
    """Take every step that needs nobody, and return what the caller and the channel may know of them."""
    cards: list[Card] = []
    for _ in range(MAX_STEPS):
        if (step := next_step(transaction.table)) is None:
            return cards
        cards += taken_by(transaction, *step)
    raise RuntimeError("the automatic steps don't end")


def taken_by(transaction: Transaction, actor: Actor, request: TableRequest) -> list[Card]:
    """Carry out a step that isn't the caller's own."""
    was = transaction.table.round
    cards = known_to(transaction.step(request, actor), transaction.caller.actor.id)
    begun = [NewRound(now)] if (now := transaction.table.round) > was else []
    return [_logged(transaction, card.but(deeds=[*card.deeds, *begun])) for card in cards]


def announced(transaction: Transaction, before: Table, steps: Sequence[Card], sent: Sequence[Card] = ()) -> list[Card]:
    """The `sent` cards, the steps as a report, then the turn card if one is due. The channel's go in the outbox."""
    table, caller = transaction.table, transaction.caller
    resumed = before.battle and before.battle.paused and table.battle and not table.battle.paused
    was, now = [] if resumed else _waits(before), _waits(table)
    transaction.statements += changed_wait(before, table, caller)
    if was != now:
        transaction.statements.append(drop_calls(caller.table_id))
    if before.battle and not table.battle:  # its fog has lifted
        transaction.statements.append(drop_private(caller.table_id))
    pinged = {user for card in (*sent, *steps) for user in card.pings}
    fresh = [user for user, *wait in now if (user, *wait) not in was and user not in pinged]
    call = TurnCall([each.side for each in called(table)], [user for user in fresh if user != caller.actor.id])
    if fresh and sent and reports.is_only_a_headline(sent[-1]):
        sent, steps = sent[:-1], [sent[-1], *steps]
    cards = [*sent, *transaction.ready(reports.gathered(steps, describe(call, view_of(table)) if fresh else None))]
    cards = [folded(_told_of_the_end(card, before, caller), table, caller.time) for card in cards]
    begins = (table.kept and not before.kept) or (table.battle and not before.battle)
    if begins or (fresh and caller.lacks):
        cards = _warned(cards, reach.warnings(caller))
    return [posted(transaction, card, fresh if card is cards[-1] else ()) for card in cards]


def posted(transaction: Transaction, card: Card, awaits: Sequence[UserId] = ()) -> Card:
    """Put a card for the channel in the outbox, in the same commit as the change that it tells of.

    If it is posted late it pings all whom it `awaits`, as by then the caller may have left too.
    """
    if card.private or card.quiet:
        return card
    card = card.but(calls=[user for user in dict.fromkeys([*card.pings, *awaits]) if user])
    post, saving = outbox.stored(card.but(pings=[*card.pings, *awaits]), transaction.caller)
    transaction.statements.append(saving)
    return card.but(posts=post.posts)


def _logged(transaction: Transaction, card: Card) -> Card:
    """The card of the step that has just been taken, with its entry's number. With no log there is no re-roll."""
    if not transaction.table.logging:
        return card.but(controls=[control for control in card.controls if not isinstance(control.request, Reroll)])
    return card.but(entries=[transaction.stored.seq]) if transaction.table.session else card


def _warned(cards: list[Card], warnings: Sequence[str]) -> list[Card]:
    unsaid = [line for line in warnings if not any(line in card.lines for card in cards)]
    return [*cards[:-1], *(last.but(lines=[*last.lines, *unsaid]) for last in cards[-1:])]


def _told_of_the_end(card: Card, before: Table, caller: Caller) -> Card:
    """Somebody who plays by post would otherwise never hear that their battle was over."""
    battle = before.battle
    by_post = battle and (before.by_rounds or battle.clock or any(force.plan for force in battle.forces.values()))
    if not (battle and by_post and reports.closes_battle(card)):
        return card
    return card.but(
        pings=[user for side in battle.forces for user in people_of(before, side) if user != caller.actor.id]
    )


def _waits(table: Table) -> list[tuple[UserId, str, int]]:
    """Who is awaited, for what, and in which round. A side that anybody may join has nobody's id."""
    return [(user, each.task, table.rounds_ended) for each in called(table) for user in each.players(table) or [""]]
