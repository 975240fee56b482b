"""The stored databases of earlier releases, unpacked for a test."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.sessions import CloseSession
from bot.cli import main
from bot.entries import LogScope
from bot.exports import export
from rules.actions.roll import RollDiceCommand
from rules.core.people import Actor

FOLDER = Path(__file__).parent
LIMIT = 10 << 20


def unpacked(fixture, path):
    path.write_bytes(gzip.decompress(fixture.read_bytes()))
    return closing(sqlite3.connect(path))


async def finish_and_verify(service, table_id, file):
    """The seed that the old version promised must account for the dice from before the upgrade and after."""
    stored = await service.stored(table_id)
    for number, action in enumerate(
        [RollDiceCommand(dice="3"), CloseSession(confirmed=True)] if stored.table.session else []
    ):
        actor = Actor(id="1", name="Admin", manager=True)
        await serve(service, Caller(f"{table_id}{number}", table_id, None, actor, stored.active, LIMIT), action)
    [exported] = await export(service.database, LogScope(table_id, 1), "jsonl", LIMIT)
    file.write_bytes(exported.content)
    assert main(["verify", str(file)]) == 0
