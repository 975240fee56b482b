"""A reply before Discord has any part in it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import singledispatch
from typing import NamedTuple, Self, TypeAlias

from rules.core.people import UserId
from rules.engine.request import Request
from rules.engine.state import Table

MESSAGE_LIMIT = 2000
MAX_OPTIONS = 25  # in a menu


class CardButton(NamedTuple):
    """A button that makes a request when it is pressed."""

    label: str
    request: Request
    primary: bool = False
    once: bool = False  # a successful press takes the card's controls away


class Menu(NamedTuple):
    """The chosen value, or with `many` the chosen values, go into the request's `field`."""

    placeholder: str
    request: Request
    field: str
    options: Mapping[str, str]  # value to label; the first 25 are shown
    many: bool = False
    once: bool = False


Control: TypeAlias = CardButton | Menu


class CardFile(NamedTuple):
    name: str
    content: bytes


class Card(NamedTuple):
    lines: Sequence[str] = ()  # in our own markup; the outcome first
    controls: Sequence[Control] = ()
    facts: Mapping[str, object] = {}  # the log entry's `result`
    files: Sequence[CardFile] = ()
    private: bool = False
    edits: bool = False  # takes the place of the card that was pressed
    ping: UserId | None = None  # whose answer is awaited

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def but(self, **changes: object) -> Self:
        return self._replace(**changes)  # type: ignore[arg-type]

    def followed_by(self, others: Iterable["Card"]) -> "Card":
        """This card with the others' lines, controls and facts after its own."""
        lines, controls, facts = list(self.lines), list(self.controls), dict(self.facts)
        for other in others:
            lines += other.lines
            controls += [control for control in other.controls if control not in controls]
            facts = {**other.facts, **facts}
        return Card(lines, controls, facts, self.files, self.private, self.edits, self.ping)


@singledispatch
def describe(happening: object, table: Table) -> Card:
    """How a result or an event reads, given the table afterwards. Cogs register one for each."""
    raise TypeError(f"nothing describes {type(happening).__name__}")
