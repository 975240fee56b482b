"""Telling whether a database file is damaged, before it is played on or copied."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

HOW_TO_RESTORE = "Move it away with any -wal and -shm files beside it, and put your latest backup in its place."
_CORRUPT = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# SQLite doesn't check the last page of a long value. None of these can hold a zero byte.
_TEXTS = {"tables": "state", "entries": "body", "steps": "before", "offers": "body"}


def damage_in(path: Path) -> str | None:
    """What is wrong with the file, in a few words. It is read whole, and not changed."""
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            return _first_fault(database, path.stat().st_size)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in _CORRUPT:
            return str(error)
        raise


def _first_fault(database: sqlite3.Connection, size: int) -> str | None:
    [(verdict,)] = database.execute("PRAGMA quick_check(1)").fetchall()
    if verdict != "ok":
        return "one of its pages is broken"
    [(page_size,)] = database.execute("PRAGMA page_size").fetchall()
    if size % page_size:
        return "its end is cut off"
    for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
        if column := _TEXTS.get(table):
            with suppress(sqlite3.OperationalError):  # another program's table of the same name
                if database.execute(f"SELECT 1 FROM {table} WHERE instr(CAST({column} AS BLOB), x'00')").fetchone():
                    return "part of it is zeroed"
    return None
