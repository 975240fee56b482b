"""Vacuums the database, so that erased data leaves the file itself.

SQLite zeroes what is deleted, but can leave a stray copy of a row that it once moved within the file. Only a
rebuild is sure, and it holds up every write, so one rebuild follows all the erasures of an hour.
"""

import secrets

from bot.store import key_values
from bot.store.database import Database, Statement

_DUE = "rebuild due"


async def after_erasure(database: Database) -> None:
    await key_values.remember(database, _DUE, secrets.token_hex(8))
    await database.empty_journal()


async def rebuild_if_due(database: Database) -> None:
    if mark := await key_values.recall(database, _DUE):
        await database.rebuild()
        # An erasure that came meanwhile has changed the mark, and so gets a rebuild of its own.
        await database.write([Statement("DELETE FROM facts WHERE name = ? AND value = ?", (_DUE, mark))])
    await database.empty_journal()
