"""The end of an after-action report: how each of the session's battles stood when it was over."""

from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial

from bot.app.big_tables import worker_for
from bot.app.workers import WorkerFailed
from bot.entries import LogScope
from bot.exports.report import escaped
from bot.pictures.jobs import jpeg
from bot.store import battles
from bot.store.database import Database
from rules.map.layout import REFEREE


async def lines(database: Database, scope: LogScope) -> AsyncIterator[str]:
    """The picture is in the text, as a data URI, so that the report stays one file."""
    for battle in await battles.finished_in(database, scope.table_id, scope.session):
        moments = await battles.moments(database, battle, REFEREE)
        readable = [last for last in moments[-1:] if last.seq >= scope.first]
        for frame in await battles.frames(database, battle, REFEREE, readable):
            yield f"\n## Final map: {escaped(battle.name)}\n"
            for line in (battle.position or "").splitlines():
                yield f"- {escaped(line)}"
            with suppress(WorkerFailed):  # the words say the same
                picture = b64encode(await worker_for(frame.picture).run(partial(jpeg, frame.picture))).decode()
                yield f"\n![The map as the battle ended](data:image/jpeg;base64,{picture})"
