"""The log's entries, as they are stored and read."""

from typing import Any, NamedTuple, NotRequired, TypedDict

from rules.core.people import UserId


class LoggedRoll(TypedDict):
    """Dice of one size that were thrown together."""

    label: str
    sides: int
    faces: list[int]
    rerolls: list[int]
    owner: UserId | None


class Entry(TypedDict):
    """One thing that happened at a table."""

    seq: int
    time: str
    actor: UserId
    actor_name: str
    origin: str
    command: str
    round: int
    text: str  # in our own markup
    rolls: list[LoggedRoll]
    result: dict[str, Any]
    hidden: NotRequired[bool]
    fogged: NotRequired[bool]  # the whole of what a battle's fog hid, which is open to all once that battle is over
    replaces: NotRequired[int]  # a re-roll: the seq of the entry first rolled
    undoes: NotRequired[int]
    deeds: NotRequired[list[list[str]]]  # in a battle, for summing it up. They aren't exported


def secrecy(entry: Entry) -> str:
    """A word for why not everybody could read the entry when it was made, if they couldn't."""
    return "under fog" if "fogged" in entry else "hidden" if "hidden" in entry else ""


class LogScope(NamedTuple):
    """One session's entries, as one person may read them. With no reader, only the public ones."""

    table_id: str
    session: int
    reader: UserId | None = None
    gm: bool = False
    first: int = 1  # the earliest entry that may be read
