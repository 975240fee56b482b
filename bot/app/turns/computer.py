"""Playing the computer's turn, in one commit, with its thinking done in a worker process."""

import logging
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.app import workers
from bot.app.big_tables import paced, worker_for
from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.app.turns import flow, reports
from bot.replies.card import Card, describe
from rules.battles.flow import computer_to_play
from rules.computer.players import choose
from rules.core.people import Actor
from rules.engine.battle import Level
from rules.engine.request import TableRequest
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.waiting import awaited, passing
from rules.engine.view import TableView
from rules.engine.viewing import view_of

logger = logging.getLogger(__name__)

MAX_ORDERS = 2000  # in one turn; far more than a table's pieces can call for


class ComputersTurn(NamedTuple):
    """What the channel may know of the computer's activations."""

    player: Actor
    steps: Sequence[Card]


async def play_turn(service: TableService, caller: Caller) -> list[Card]:
    """The cards for the caller and the channel. There are none unless the game waits for the computer."""
    if computer_to_play(await service.table(caller.table_id)) is None:
        return []
    async with service.transaction(caller.settling_nothing().but(press=None)) as transaction:
        before, steps, mover = transaction.table, [], None
        for _ in range(MAX_ORDERS):
            due = computer_to_play(transaction.table)
            if due is None or mover not in (None, due[0]):  # where it plays both sides, each has its own card
                break
            if isinstance(awaited(transaction.table)[0], KeptActivation):
                mover = due[0]
            steps += await _give_order(transaction, *due)
            steps += await paced(transaction.table, partial(flow.automatic_steps, transaction))
        if mover:
            public = [card for card in steps if not (card.private or reports.closes_battle(card))]
            turn = describe(ComputersTurn(mover, public), view_of(transaction.table))
            steps = [turn, *(card for card in steps if card not in public)]
        return flow.announced(transaction, before, steps)


async def _give_order(transaction: Transaction, actor: Actor, level: Level) -> list[Card]:
    """Whatever goes wrong with its choice, it passes, as a battle must never be left waiting for it."""
    job = partial(_choose, level, view_of(transaction.table, actor.id), transaction.caller.next_origin)
    try:
        order = await worker_for(transaction.table, workers.COMPUTER).run(job)
        return await paced(transaction.table, partial(flow.taken_by, transaction, actor, order))
    except Exception:
        logger.exception("The computer passes at table %s", transaction.caller.table_id)
        return flow.taken_by(transaction, actor, passing(transaction.table, actor))


def _choose(level: Level, view: TableView, seed: str) -> TableRequest:
    """A worker that imports this module has the games installed, which `choose` alone wouldn't see to."""
    return choose(level, view, seed)
