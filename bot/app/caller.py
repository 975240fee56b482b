"""The caller of a request: who is asking, where and when."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal, Self, TypeAlias

from rules.core.people import ADJUTANT, Actor

# Whom the bot can speak to: the channel at any time, the channel only in replies, or only whoever gave the command.
Reach: TypeAlias = Literal["full", "replies", "caller"]
USUAL_FILE_LIMIT = 10 << 20  # bytes


@dataclass(frozen=True)
class Caller:
    """One command, press or other call on a table."""

    id: str
    table_id: str
    guild_id: str | None
    actor: Actor
    time: datetime
    file_limit: int
    reach: Reach = "full"
    lacks: tuple[str, ...] = ()  # the permissions that the bot needs to post here unasked, and hasn't got
    channels: tuple[str, ...] = ()  # where it was made: the channel or thread, then a thread's parent
    press: str | None = None  # which control of which message, to tell a double click
    inputs: Mapping[str, str] | None = None  # a tap has no options, but may have a form: its labels, by field
    offer: str | None = None  # the saved request that this call uses up
    consent: str | None = None  # the request for agreement that this call settles
    origins: list[str] = field(default_factory=list)  # of the actions that it has made; its copies share the list

    @classmethod
    def unprompted(cls, call_id: str, table_id: str, time: datetime) -> Self:
        """The bot itself, with no command to answer."""
        return cls(call_id, table_id, None, ADJUTANT, time, USUAL_FILE_LIMIT)

    @property
    def next_origin(self) -> str:
        """What the next action's dice are made from. One call can make several actions, and none shares a face."""
        return f"{self.id}.{len(self.origins) + 1}" if self.origins else self.id

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def settling_nothing(self) -> Self:
        """The same call, for a step that comes before or after the request that it answers."""
        return self.but(offer=None, consent=None)
