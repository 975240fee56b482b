"""The stored state of a board or a mirror."""

from typing import Literal, NamedTuple, TypeAlias

Kind: TypeAlias = Literal["board", "mirror"]
Trouble: TypeAlias = Literal["forbidden", "gone", "archived", "failing"]


class Key(NamedTuple):
    """Names a feed: a table has one of each kind at most."""

    table_id: str
    kind: Kind


class Cursor(NamedTuple):
    """A place in a table's log."""

    session: int
    seq: int


class Feed(NamedTuple):
    """Where a board or mirror is, how far it has got, and whether it is stuck."""

    key: Key
    channel: str
    cursor: Cursor
    message: str | None = None
    digest: str | None = None  # of what a board shows; for a mirror, how many entries its unconfirmed post holds
    trouble: Trouble | None = None
    told: bool = False
