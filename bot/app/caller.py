"""Who is asking, where and when: all that the rest of the bot needs to know of an interaction."""

from datetime import datetime
from typing import NamedTuple

from rules.core.people import Actor


class Caller(NamedTuple):
    id: str
    table_id: str
    guild_id: str | None
    actor: Actor
    time: datetime
    file_limit: int
    press: str | None = None  # which control of which message, to tell a double click
    offer: str | None = None  # the stored request that this visit uses up
