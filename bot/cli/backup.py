"""`adjutant backup`: copy the database, safely even while the bot runs."""

import sqlite3
from pathlib import Path

from bot.cli import Failure
from bot.settings import load_settings
from bot.store.backup import back_up
from bot.store.damage import HOW_TO_RESTORE, damage_in


def main(file: Path) -> None:
    source = load_settings().db
    try:
        if not source.exists():
            raise Failure(f"There is no database at {source}. Check ADJUTANT_DB.")
        if file.exists():
            raise Failure(f"{file} exists already, and I overwrite nothing. Name a new file.")
        if fault := damage_in(source):
            raise Failure(f"{source} is damaged ({fault}), so I made no copy. Stop the bot. {HOW_TO_RESTORE}")
        back_up(source, file)
    except (OSError, sqlite3.Error) as error:
        raise Failure(f"I couldn't copy {source} to {file}: {getattr(error, 'strerror', error)}.") from None
    print(f"Copied {source} to {file} ({file.stat().st_size:,} bytes).")
