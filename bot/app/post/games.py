"""Finds a person's running battles and the challenges open to them, by index, however many others are stored."""

from contextlib import suppress
from typing import NamedTuple

from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.choices import Notify
from bot.store import clocks, people, players
from bot.store.tables import UnreadableTable
from rules.battles.flow import sides_called
from rules.core.people import UserId
from rules.engine.view import TableView
from rules.engine.viewing import view_of

MOST_CHALLENGES = 5


class Listed(NamedTuple):
    """A running battle, as the person who asked knows it."""

    table_id: str
    guild: str | None
    view: TableView
    is_due: bool = False  # it waits for them
    deadline: float | None = None  # theirs if it does, and otherwise the other side's; a Unix time


async def own_games(service: TableService, caller: Caller) -> list[Listed]:
    """Those that wait for the caller first, and of those the most urgent."""
    user, games = caller.actor.id, []
    for table_id, guild in (await players.tables_of(service.database, user)).items():
        with suppress(UnreadableTable):
            table = await service.table(table_id)
            if table.battle is None:
                continue
            side = table.battle.side_of(user)
            is_due = side in sides_called(table) or user == table.battle.invited
            timed = await clocks.load(service.database, table_id, table.battle) if table.battle.clock else {}
            deadlines = (clock.due(table.battle) for whose, clock in timed.items() if (whose == side) == is_due)
            games.append(Listed(table_id, guild, view_of(table, user), is_due, next(deadlines, None)))
    return sorted(games, key=lambda game: (not game.is_due, game.deadline or float("inf")))


async def open_challenges(service: TableService, caller: Caller) -> list[Listed]:
    """Other people's, in those channels of the caller's server that they can read."""
    found: list[Listed] = []
    for table_id in await players.challenges(service.database, caller.guild_id) if caller.guild_id else ():
        with suppress(UnreadableTable):
            if len(found) < MOST_CHALLENGES and service.places.can_read(table_id):
                view = await service.view(table_id)
                if view.battle and not view.battle.side_of(caller.actor.id):
                    found.append(Listed(table_id, caller.guild_id, view))
    return found


async def choose_call(service: TableService, user: UserId, how: Notify) -> None:
    await service.database.write([people.save_notify(user, how)])
