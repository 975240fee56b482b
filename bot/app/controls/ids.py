"""The id of a button, menu or form. It holds the table and the request, so a control outlives a restart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.replies.card import Control, Form, FormField, Menu
from rules.core.refusals import Refusal
from rules.core.text import clean
from rules.engine.request import Request, Stale

MAX_ID = 100
_ONCE, _MANY = "!", "*"


class Press(NamedTuple):
    """What a used control asks for, and of which table."""

    table_id: str
    request: Request
    once: bool


def custom_id(table_id: str, control: Control | Form) -> str:
    if isinstance(control, Form):
        manner = control.field
    else:
        manner = (_ONCE if control.once else "") + (field_id(control) if isinstance(control, Menu) else "")
    return f"{table_id}|{manner}|{control.request.pack()}"


def field_id(control: Menu | FormField) -> str:
    """Which of the request's fields the answer goes into, and whether as a tuple."""
    return control.field + _MANY if control.many else control.field


def read_press(custom_id: str, values: Sequence[str], inputs: Mapping[str, Sequence[str]] = {}) -> Press:
    """The request in an id, with the `values` chosen from its menu, or what its form's `inputs` hold, by their ids."""
    try:
        table_id, manner, packed = custom_id.split("|", 2)
    except ValueError:
        raise Stale from None
    request, field = Request.unpack(packed), manner.removeprefix(_ONCE)
    if inputs:
        request = request.but(**({field: _answers(inputs)} if field else _answers(inputs)))
    elif field and not values:
        raise Refusal("Choose something from the menu.")
    elif field:
        request = request.but(**_answers({field: values}))
    return Press(table_id, request, manner.startswith(_ONCE))


def _answers(inputs: Mapping[str, Sequence[str]]) -> dict[str, object]:
    return {
        field.removesuffix(_MANY): tuple(map(clean, given)) if field.endswith(_MANY) else given[0]
        for field, given in inputs.items()
        if given
    }
