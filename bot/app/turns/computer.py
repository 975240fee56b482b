"""Plays the turns that need nobody: the computer's, a sealed plan's, and the rookie's for a side that is out of time.

Each is one commit and one trip to a worker process, so a kill loses all of it or none. The elite's searches have a
worker of their own, so that no quick turn, and none of the elite's quick answers, waits for one.
"""

import logging
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Literal, NamedTuple

from bot.app.big_tables import paced, worker_for
from bot.app.caller import Caller
from bot.app.post.upkeep import turn_name
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.app.turns import flow, reports
from bot.app.workers import COMPUTER, ELITE, Worker
from bot.replies.card import Card, describe
from bot.replies.deeds import Replanned
from bot.store import clocks, jottings
from rules.battles.clock import TimeOut
from rules.battles.flow import called, computer_to_play, waits_for_bot
from rules.battles.plans.following import is_planned, next_of_plan, player_for
from rules.computer.players import choose, planned_by
from rules.core.people import ADJUTANT, Actor
from rules.core.piece import Side
from rules.engine.models.plan import Plan
from rules.engine.models.state import Table
from rules.engine.request import TableRequest
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.planning import Planning
from rules.engine.turns.waiting import awaited, passing
from rules.engine.viewing import view_of

logger = logging.getLogger(__name__)

MAX_ORDERS = 2000  # in one turn; far more than a table's pieces can call for
THINKING = 1 / 3  # of a worker's patience, after which the rest of a turn waits for the next trip


class ComputersTurn(NamedTuple):
    """What the channel may know of one side's activations, and by whom or what they were played."""

    player: Actor
    steps: Sequence[Card]
    by: Literal["computer", "plan", "rookie"] = "computer"


class RoundPlayed(NamedTuple):
    """What the channel may know of a round that both sides' plans have played."""

    number: int
    steps: Sequence[Card]
    first_entry: int


class Lateness(NamedTuple):
    """A side whose time is out."""

    side: Side
    missed: int  # turns in a row, with this one
    draft: Plan | None


class _Proxy(NamedTuple):
    """Whoever is played for next, and how their order is found."""

    actor: Actor
    by: Literal["computer", "plan", "rookie"]
    order: Callable[[], TableRequest]


async def play_turn(service: TableService, caller: Caller) -> list[Card] | None:
    """The cards for the caller and the channel, or None unless the game waits for the computer or for a plan."""
    if not waits_for_bot(table := await service.table(caller.table_id)):
        return None
    searches = _waits_for_search(table)
    async with (
        service.searches.for_turn(caller.table_id) if searches else nullcontext(),
        service.transaction(caller.settling_nothing().but(press=None)) as transaction,
    ):
        if not waits_for_bot(transaction.table):  # another call has played it meanwhile
            return None
        return await _in_worker(transaction, ELITE if searches else worker_for(transaction.table, COMPUTER), ())


async def play_late_turns(service: TableService, caller: Caller) -> list[Card]:
    """Have the rookie play for each side whose time is out."""
    async with service.transaction(caller) as transaction:
        battle, late = transaction.table.battle, []
        timed = await clocks.load(service.database, caller.table_id, battle) if battle else {}
        for side, clock in timed.items():
            if battle and (due := clock.due(battle)) and due <= caller.time.timestamp():
                jotted = await jottings.load(service.database, caller.table_id, battle.place_of(side))
                late.append(Lateness(side, clock.missed + 1, jotted.draft))
        transaction.timed_out = [each.side for each in late]
        return await _in_worker(transaction, worker_for(transaction.table, COMPUTER), late) if late else []


def _waits_for_search(table: Table) -> bool:
    """Whether the next order is one that the elite thinks long about."""
    due, waiting = computer_to_play(table), awaited(table)
    if due is None or due[1] != "elite" or any(is_planned(table, decision) for decision in waiting):
        return False
    return any(it.needs_thought and due[0].id in it.players(table) for it in waiting)


async def _in_worker(transaction: Transaction, worker: Worker, late: Sequence[Lateness]) -> list[Card]:
    table_id = transaction.caller.table_id
    job = partial(_played, late=late, seconds=THINKING * worker.patience, searches=worker is ELITE)
    try:
        cards, faults = await transaction.in_worker(worker, job)
    except Exception:  # a battle must never be left waiting for it
        logger.exception("The computer passes at table %s", table_id)
        cards, faults = await paced(transaction.table, partial(job, transaction, thinks=False))
    for fault in faults:
        logger.error("The computer passes at table %s\n%s", table_id, fault)
    return cards


def _played(
    transaction: Transaction, late: Sequence[Lateness], seconds: float, *, searches: bool, thinks: bool = True
) -> tuple[list[Card], list[str]]:
    """The turn's cards, and the traceback of each order that went wrong, in place of which it passed."""
    before, first_entry, deadline = transaction.table, transaction.next_seq, time.monotonic() + seconds
    notices = [
        card for it in late for card in flow.taken_by(transaction, ADJUTANT, TimeOut(side=it.side, missed=it.missed))
    ]
    mover: _Proxy | None = None
    round_played = 0
    steps: list[Card] = []
    faults: list[str] = []
    for _ in range(MAX_ORDERS):
        table = transaction.table
        proxy = _stand_in(transaction, before, late) if late else _proxy(transaction)
        if proxy is None or (round_played and table.round != round_played):
            break
        if not (late or searches) and _waits_for_search(table):
            break
        if table.by_rounds and proxy.by == "plan":
            round_played = table.round
        elif mover and mover.actor != proxy.actor:  # each side has its own card
            break
        steps += _give_order(transaction, proxy, faults, thinks=thinks)
        if not round_played and _has_acted(table, transaction.table):
            mover = proxy
        steps += flow.automatic_steps(transaction)
        if time.monotonic() > deadline and not late:
            break
    asked = {user for decision in called(transaction.table) for user in decision.players(transaction.table)}
    # A plan may have answered a question since it was put.
    steps = [card.but(pings=[user for user in card.pings if user in asked]) for card in steps]
    if mover or round_played:
        public = reports.of_the_turn(steps)
        report = (
            ComputersTurn(mover.actor, public, mover.by) if mover else RoundPlayed(round_played, public, first_entry)
        )
        rest = [card for card in steps if card not in public and not (round_played and _is_aside(card))]
        steps = [describe(report, view_of(transaction.table)), *rest]
    return flow.announced(transaction, before, steps, notices), faults


def _has_acted(before: Table, after: Table) -> bool:
    """Whether a unit has, in its turn. A plan that only stops must stay a secret."""
    changed = before.pieces != after.pieces or before.turns != after.turns
    return changed and isinstance(awaited(before)[0], KeptActivation)


def _is_aside(card: Card) -> bool:
    """Whether it is private news of a round that its reader's next panel sums up better."""
    return card.private and not any(isinstance(deed, Replanned) for deed in card.deeds)


def _proxy(transaction: Transaction) -> _Proxy | None:
    table, seed = transaction.table, transaction.caller.next_origin
    for decision in awaited(table):
        if is_planned(table, decision):
            return _Proxy(player_for(table, decision), "plan", partial(next_of_plan, table, decision))
    if due := computer_to_play(table):
        actor, level = due
        return _Proxy(actor, "computer", lambda: choose(level, view_of(table, actor.id), seed))
    return None


def _stand_in(transaction: Transaction, before: Table, late: Sequence[Lateness]) -> _Proxy | None:
    """The rookie, for as long as the turn lasts that a side ran out of time for. It finishes a draft."""
    table, seed = transaction.table, transaction.caller.next_origin
    drafts = {each.side: each.draft for each in late if turn_name(table) == turn_name(before)}
    for decision in called(table):
        if decision.side in drafts and decision.players(table):
            actor = player_for(table, decision)
            view = view_of(table, actor.id)
            if isinstance(decision, Planning):
                return _Proxy(actor, "rookie", partial(planned_by, "rookie", view, seed, drafts[decision.side]))
            return _Proxy(actor, "rookie", partial(choose, "rookie", view, seed))
    return None


def _give_order(transaction: Transaction, proxy: _Proxy, faults: list[str], *, thinks: bool) -> list[Card]:
    """Whatever goes wrong with its choice, it passes."""
    try:
        if thinks:
            return flow.taken_by(transaction, proxy.actor, proxy.order())
    except Exception:
        faults.append(traceback.format_exc())
    return flow.taken_by(transaction, proxy.actor, passing(transaction.table, proxy.actor))
