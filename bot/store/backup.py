"""A consistent copy of a database that may be in use."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path


def back_up(source: Path, copy: Path) -> None:
    """The copy gets its name only once it is whole and on disk."""
    draft = copy.with_name(f"{copy.name}.{os.getpid()}.partial")
    draft.touch(mode=0o600, exist_ok=False)  # it holds live seeds and hidden rolls
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as database:
            database.execute("VACUUM INTO ?", (str(draft.resolve()),))
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.rename(copy)
    finally:
        draft.unlink(missing_ok=True)
