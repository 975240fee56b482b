"""Playing the computer's turn, in one commit and one trip to a worker process."""

import logging
import time
import traceback
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.app.big_tables import paced, worker_for
from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.app.turns import flow, reports
from bot.app.workers import COMPUTER
from bot.replies.card import Card, describe
from rules.battles.flow import computer_to_play
from rules.computer.players import choose
from rules.core.people import Actor
from rules.engine.battle import Level
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.waiting import awaited, passing
from rules.engine.viewing import view_of

logger = logging.getLogger(__name__)

MAX_ORDERS = 2000  # in one turn; far more than a table's pieces can call for
THINKING = COMPUTER.patience / 3  # seconds, after which the rest of a turn waits for the next trip


class ComputersTurn(NamedTuple):
    """What the channel may know of the computer's activations."""

    player: Actor
    steps: Sequence[Card]


async def play_turn(service: TableService, caller: Caller) -> list[Card]:
    """The cards for the caller and the channel. There are none unless the game waits for the computer."""
    if computer_to_play(await service.table(caller.table_id)) is None:
        return []
    async with service.transaction(caller.settling_nothing().but(press=None)) as transaction:
        try:
            cards, faults = await transaction.in_worker(worker_for(transaction.table, COMPUTER), _played)
        except Exception:  # a battle must never be left waiting for it
            logger.exception("The computer passes at table %s", caller.table_id)
            cards, faults = await paced(transaction.table, partial(_played, transaction, thinks=False))
        for fault in faults:
            logger.error("The computer passes at table %s\n%s", caller.table_id, fault)
        return cards


def _played(transaction: Transaction, *, thinks: bool = True) -> tuple[list[Card], list[str]]:
    """The turn's cards, and the traceback of each order that went wrong, in place of which it passed."""
    before, deadline, mover = transaction.table, time.monotonic() + THINKING, None
    steps: list[Card] = []
    faults: list[str] = []
    for _ in range(MAX_ORDERS):
        due = computer_to_play(transaction.table)
        if due is None or mover not in (None, due[0]):  # where it plays both sides, each has its own card
            break
        actor, level = due
        if isinstance(awaited(transaction.table)[0], KeptActivation):
            mover = actor
        steps += _give_order(transaction, actor, level if thinks else None, faults)
        steps += flow.automatic_steps(transaction)
        if time.monotonic() > deadline:
            mover = actor  # so that there is a card, after which the caller asks for more
            break
    if mover:
        public = reports.of_the_turn(steps)
        turn = describe(ComputersTurn(mover, public), view_of(transaction.table))
        steps = [turn, *(card for card in steps if card not in public)]
    return flow.announced(transaction, before, steps), faults


def _give_order(transaction: Transaction, actor: Actor, level: Level | None, faults: list[str]) -> list[Card]:
    """With no level, or whatever goes wrong with its choice, it passes."""
    try:
        if level:
            order = choose(level, view_of(transaction.table, actor.id), transaction.caller.next_origin)
            return flow.taken_by(transaction, actor, order)
    except Exception:
        faults.append(traceback.format_exc())
    return flow.taken_by(transaction, actor, passing(transaction.table, actor))
