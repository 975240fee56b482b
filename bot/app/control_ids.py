"""The id of a button or menu. It holds the table and the request, so a control outlives a restart."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.replies.card import Control, Menu
from rules.core.refusals import Refusal
from rules.engine.request import Request, Stale

MAX_ID = 100


class Press(NamedTuple):
    """What a used control asks for, and of which table."""

    table_id: str
    request: Request
    once: bool


def custom_id(table_id: str, control: Control) -> str:
    field = control.field + ("*" if control.many else "") if isinstance(control, Menu) else ""
    return f"{table_id}|{'!' if control.once else ''}{field}|{control.request.pack()}"


def read_press(custom_id: str, values: Sequence[str]) -> Press:
    """The request in an id, with whatever was chosen from its menu."""
    try:
        table_id, manner, packed = custom_id.split("|", 2)
    except ValueError:
        raise Stale from None
    request = Request.unpack(packed)
    if field := manner.strip("!*"):
        if not values:
            raise Refusal("Choose something from the menu.")
        request = request.answered(**{field: tuple(values) if "*" in manner else values[0]})
    return Press(table_id, request, "!" in manner)
