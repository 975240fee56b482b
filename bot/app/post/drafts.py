"""Drafting a plan by taps, and sending it."""

import asyncio
from collections.abc import Callable

from bot.app import big_tables
from bot.app.caller import Caller
from bot.app.post.sittings import jottings_of
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.app.turns.taps import Tapped, stamp_of
from bot.replies.card import Card
from bot.store import jottings
from rules.battles.ending import EndBattle
from rules.battles.plans.draft import Draft, draft_of, may_plan, with_order
from rules.battles.sides import running_battle
from rules.core.piece import PieceId
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.models.plan import Plan
from rules.engine.orders.listing import Turn
from rules.engine.orders.standing import GiveOrders
from rules.engine.request import TableRequest
from rules.engine.turns.planning import SendOrders
from rules.engine.view import TableView
from rules.engine.viewing import view_of


async def current(service: TableService, caller: Caller, view: TableView) -> Draft:
    return await asyncio.to_thread(draft_of, view, (await jottings_of(service, caller, view)).draft)


async def tap(
    service: TableService,
    caller: Caller,
    unit: PieceId,
    stamp: str,
    find: Callable[[Turn], TableRequest | None],
    words: Callable[[TableRequest, TableView], str],
) -> Tapped:
    """Add the order that `find` gives to the draft. Standing orders and conceding aren't drafted, but done at once."""
    async with service.transaction(caller) as transaction:
        if not may_plan(view := _view(transaction)):
            return Tapped(None, Turn(view))
        draft = await current(service, caller, view)
        turn = Turn(draft, unit)
        if not (order := await asyncio.to_thread(find, turn) if stamp_of(turn) == stamp else None):
            return Tapped(None, Turn(draft))
        if isinstance(order, GiveOrders | EndBattle):
            cards = await big_tables.play(transaction, order)
            view = _view(transaction)
            return Tapped(cards, Turn(await current(service, caller, view) if may_plan(view) else view, unit))
        draft = await asyncio.to_thread(with_order, draft, unit, order, words(order, draft))
        _save(transaction, draft)
    after = Turn(draft)
    return Tapped([], Turn(draft, unit) if after.ready == turn.ready else after)


async def revise(service: TableService, caller: Caller, round_number: int, change: Callable[[Plan], Plan]) -> Draft:
    async with service.transaction(caller) as transaction:
        view = _view(transaction)
        plan = change(_of_round(await current(service, caller, view), round_number).plan)
        draft = await asyncio.to_thread(draft_of, view, plan)
        _save(transaction, draft)
    return draft


async def send(service: TableService, caller: Caller, round_number: int, *, confirmed: bool) -> list[Card]:
    """Seal the draft. It knows only of what its planner saw when they last changed it."""
    async with service.transaction(caller) as transaction:
        view = _view(transaction)
        draft = _of_round(await current(service, caller, view), round_number)
        saved = (await jottings_of(service, caller, view)).draft
        plan = saved if saved and saved.round == round_number else draft.plan
        if Turn(draft).due and not (confirmed or draft.stops_to_ask or any(it.unit for it in plan.orders)):
            raise NeedsConfirmation("No unit has an order yet, so none will move. Send it as it is?", "Send it")
        return await big_tables.play(transaction, SendOrders(side=draft.side, orders=plan))


def _of_round(draft: Draft, round_number: int) -> Draft:
    if draft.plan.round != round_number:
        raise Refusal(f"That panel was for round {round_number}. /turn opens the present one.")
    return draft


def _view(transaction: Transaction) -> TableView:
    return view_of(transaction.table, transaction.caller.actor.id)


def _save(transaction: Transaction, draft: Draft) -> None:
    place = running_battle(draft).place_of(draft.side)
    transaction.statements.append(jottings.save_draft(transaction.caller.table_id, place, draft.plan))
