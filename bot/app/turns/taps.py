"""Finds and plays the order that was tapped on a panel. A control holds a short key, as the order may not fit."""

from collections.abc import Callable, Iterator
from functools import partial
from hashlib import blake2s
from itertools import chain, islice
from typing import Any, NamedTuple

from bot.app import big_tables
from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.replies.card import Card
from rules.battles.ending import EndBattle
from rules.battles.plans.draft import Draft
from rules.core.model import FrozenModel
from rules.core.piece import PieceId
from rules.engine.action import Action
from rules.engine.orders.deferred import Deferred
from rules.engine.orders.listing import Turn
from rules.engine.request import Request, TableRequest
from rules.engine.series import Listing, one_by_one
from rules.engine.viewing import view_of

MAX_VALUE = 100  # characters, in the value of a menu's entry
DRAFTED = "p"  # how the stamp of a draft begins. A control's id has no room for a field that says so


class Tapped(NamedTuple):
    """What came of a tap."""

    cards: list[Card] | None  # None if the panel was out of date, and nothing was done
    after: Turn  # with the same unit in hand, unless other units are now to act


def listing(turn: Turn) -> Listing[Request]:
    """The turn's orders, and then conceding."""
    yield from turn.listing()
    battle = turn.view.battle
    if battle and battle.stage != "joining" and battle.side_of(turn.view.viewer):
        yield EndBattle(how="conceded", battle=battle.id)


def on_panel(turn: Turn) -> Iterator[Request]:
    return one_by_one(listing(turn))


def key(order: Request, number: int) -> str:
    """A digest of the order, and its place in the `listing`, or that of its series."""
    return f"{_digest(order.pack())}.{number}"


def move_key(order: Request, number: int) -> str:
    """The move itself if a menu can hold it, since listing the moves again would repeat the search for them."""
    packed = order.pack()
    return packed if len(packed) <= MAX_VALUE else key(order, number)


def picked(turn: Turn, pick: str) -> TableRequest | None:
    """The order with that key, if it is still on offer. It is searched for only if the list has shifted."""
    if pick.endswith("}"):
        move: Action[Any] = Action.unpack(pick)
        return move if turn.decision and turn.decision.takes(turn.view, turn.view.actor, move) else None
    digest, _, number = pick.partition(".")
    expected = (listed for place, listed in enumerate(listing(turn)) if str(place) == number)
    for order in chain(one_by_one(islice(expected, 1)), on_panel(turn)):
        if _digest(order.pack()) == digest and isinstance(order, TableRequest):
            return order
    return None


def stamp_of(turn: Turn) -> str:
    """A digest that changes whenever an order that was offered might no longer be what its player meant."""
    view, unit = turn.view, turn.unit
    parts: list[FrozenModel | None] = [
        turn.decision,
        unit,
        unit and view.position(unit),
        view.seat(view.viewer),
        view.orders,
    ]
    parts += [*view.waiting(Deferred).values(), *(view.plan.orders if isinstance(view, Draft) else ())]
    digest = _digest(f"{view.rounds_ended} {view.turns.overwatch} {[it.model_dump_json() for it in parts if it]}")
    return DRAFTED + digest[1:] if isinstance(view, Draft) else digest


async def play(
    service: TableService, caller: Caller, unit: PieceId, stamp: str, find: Callable[[Turn], TableRequest | None]
) -> Tapped:
    """Play the order that `find` gives, unless the unit's turn no longer has that stamp."""
    async with service.transaction(caller) as transaction:
        turn = Turn(view_of(transaction.table, caller.actor.id), unit)
        order = await big_tables.paced(transaction.table, partial(find, turn)) if stamp_of(turn) == stamp else None
        cards = await big_tables.play(transaction, order) if order else None
    after = Turn(view_of(transaction.table, caller.actor.id))
    return Tapped(cards, Turn(after.view, unit) if order and after.ready == turn.ready else after)


def _digest(text: str) -> str:
    return blake2s(text.encode(), digest_size=5).hexdigest()
