"""Works out a hint once for a position, and counts it. The table isn't locked meanwhile."""

from collections.abc import Sequence
from functools import partial

from bot.app.caller import Caller
from bot.app.post import drafts
from bot.app.tables import TableService
from bot.app.workers import ELITE
from bot.store import jottings
from bot.store.jottings import Hint
from rules.battles.plans.draft import may_plan
from rules.battles.sides import running_battle
from rules.computer.hints import offers_hint, position_of, require_hints, suggested
from rules.engine.orders.listing import Turn
from rules.engine.view import TableView


async def present_view(service: TableService, caller: Caller, *, drafting: bool) -> TableView:
    """The caller's view or draft. Whoever may have no hints is refused."""
    view = await service.view(caller.table_id, caller.actor.id)
    require_hints(view)
    return await drafts.current(service, caller, view) if drafting and may_plan(view) else view


async def remembered(service: TableService, caller: Caller, view: TableView) -> Sequence[str]:
    """The orders of the hint that was given for this position, if one was."""
    hint = await jottings.load_hint(service.database, caller.table_id, _place(view))
    return hint.orders if hint and hint.position == position_of(view) else ()


async def orders_for(service: TableService, caller: Caller, view: TableView) -> Sequence[str]:
    """The hint's orders. There are none, and nothing is counted, if the game goes on before they are ready."""
    if (orders := await remembered(service, caller, view)) or not offers_hint(Turn(view)):
        return orders
    position = position_of(view)

    async def is_current() -> bool:
        return position_of(await present_view(service, caller, drafting=view.imagined)) == position

    async with service.searches.for_hint():
        if (orders := await remembered(service, caller, view)) or not await is_current():  # after its wait in line
            return orders
        orders = await ELITE.run(partial(suggested, view))
        async with service.transaction(caller.but(press=None)) as transaction:
            if not await is_current():
                return ()
            battle = running_battle(transaction.table)
            transaction.save(transaction.table.but(battle=battle.but(hints=battle.hints + 1)))
            hint = Hint(position=position, orders=orders)
            transaction.statements.append(jottings.save_hint(caller.table_id, _place(view), hint))
    return orders


def _place(view: TableView) -> int:
    battle = running_battle(view)
    side = battle.side_of(view.viewer)
    assert side is not None
    return battle.place_of(side)
