"""A person's preferences, which hold in every server."""

from typing import Literal, NamedTuple, TypeAlias

Notify: TypeAlias = Literal["ping", "dm", "off"]


class Choices(NamedTuple):
    """How they are called, and until when they are away."""

    notify: Notify = "ping"
    warned: bool = False  # that a DM couldn't reach them
    away_until: float | None = None  # a Unix time
