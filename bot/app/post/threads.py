"""Opens a thread for a battle, as a table of its own under its channel's rules."""

from bot.app.caller import Caller
from bot.app.places import NoThread
from bot.app.tables import TableService
from rules.engine.models.state import Table

MAX_NAME = 100  # characters
SEPARATOR = " · "  # between who plays, and what or with which result


def table_like(table: Table) -> Table:
    """An empty table with the same house rules and settings."""
    return Table(game=table.game, settings=table.settings, rules=table.rules, server_rules=table.server_rules)


async def in_new_thread(service: TableService, caller: Caller, players: str, title: str) -> Caller:
    """The same call, as if it had been made in a new thread. Its cards wait in the outbox for `alarm.ring_for`."""
    if caller.reach != "full":
        raise NoThread("I am here only as your own app, which can't open threads. Add Adjutant to the server.")
    channel = next(iter(caller.channels), caller.table_id)
    return as_if_in_thread(caller, await service.places.open_thread(channel, thread_name(players, title)))


def as_if_in_thread(caller: Caller, thread: str) -> Caller:
    # Under an id of its own, as the posts of a call that is still being answered are held back.
    return caller.settling_nothing().but(
        id=thread, table_id=thread, channels=(thread,), lacks=(), press=None, origins=[]
    )


def thread_name(players: str, title: str) -> str:
    return f"{players.replace(SEPARATOR, ' ')}{SEPARATOR}{title}"[:MAX_NAME]


def with_result(name: str, result: str) -> str:
    """A thread's name once its battle is over."""
    return f"{name.partition(SEPARATOR)[0]}{SEPARATOR}{result}"[:MAX_NAME]
