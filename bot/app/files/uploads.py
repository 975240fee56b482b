"""Reads uploaded files in worker processes, where time and memory are capped and no game waits."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.app.big_tables import paced
from bot.app.caller import Caller
from bot.app.tables import TableService
from bot.app.workers import FILES, WorkerFailed
from bot.locks import lock_for
from rules.core.refusals import Question, Refusal
from rules.engine.context import ActionContext
from rules.engine.request import TableRequest
from rules.engine.running import perform

T = TypeVar("T")


async def require_allowed(service: TableService, caller: Caller, stand_in: TableRequest) -> None:
    """Refuse before any file is fetched, if a request like the one that it would make is refused. Nothing is stored."""
    table = await service.table(caller.table_id)
    with suppress(Question):  # it is asked when the real request is made
        await paced(table, partial(perform, stand_in, ActionContext(table, caller.actor, caller.next_origin)))


async def read_upload(caller: Caller, read: Callable[[], T], *, advice: str) -> T:
    """Run `read`, which must pickle. `advice` says what to do with a file that is too much for a worker."""
    async with lock_for(f"uploads {caller.table_id}"):  # so that one table never holds more than one process
        if FILES.is_full:
            raise Refusal("Nothing was imported. I'm busy with other tables' files, so send it again in a minute.")
        try:
            return await FILES.run(read)
        except WorkerFailed:
            raise Refusal(f"Nothing was imported. That file is too large to open. {advice}") from None
