"""Loads a side's note, draft, deadline and news for its panel, and saves its note."""

from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.post.news import News, since_last_turn
from bot.app.tables import TableService
from bot.clock import SideClock
from bot.store import clocks, jottings
from bot.store.jottings import Jottings
from rules.battles.sides import running_battle
from rules.core.refusals import Refusal
from rules.engine.models.battle import is_computer
from rules.engine.view import TableView


class Sitting(NamedTuple):
    """The note, draft, deadline and news that one panel shows."""

    jottings: Jottings = Jottings()
    reserve_from: float | None = None  # a Unix time, while their clock runs
    deadline: float | None = None
    news: News = News()


async def sitting_of(service: TableService, caller: Caller, view: TableView, *, first: bool) -> Sitting:
    """Only its `first` panel has the news. The computer's turn needs none, as that is one report already."""
    battle = view.battle
    if battle is None or (side := battle.side_of(view.viewer)) is None:
        return Sitting()
    alone = any(is_computer(user) for force in battle.forces.values() for user in force.players)
    clock = (await clocks.load(service.database, caller.table_id, battle))[side] if battle.clock else SideClock()
    return Sitting(
        await jottings_of(service, caller, view),
        clock.reserve_from(battle),
        clock.due(battle),
        await since_last_turn(service, caller, view) if first and (view.by_rounds or not alone) else News(),
    )


async def jottings_of(service: TableService, caller: Caller, view: TableView) -> Jottings:
    """Those of the viewer's side, if they have one. A note isn't for whoever takes the side after its author."""
    if view.battle is None or (side := view.battle.side_of(view.viewer)) is None:
        return Jottings()
    held = await jottings.load(service.database, caller.table_id, view.battle.place_of(side))
    return held if view.battle.side_of(held.author) == side else held._replace(note="")


async def keep_note(service: TableService, caller: Caller, text: str) -> None:
    """In place of the one that the caller's side had."""
    async with service.transaction(caller) as transaction:
        battle = running_battle(transaction.table)
        if (side := battle.side_of(caller.actor.id)) is None:
            raise Refusal("You have no side in this battle. /note puts something in the log for everybody.")
        saving = jottings.save_note(caller.table_id, battle.place_of(side), caller.actor.id, text)
        transaction.statements.append(saving)
