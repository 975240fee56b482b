"""The id of a button, menu or form. It holds the table and the request, so a control outlives a restart."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.replies.card import Control, Form, FormField, Menu
from rules.core.people import Person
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
    labels: Mapping[str, str]  # of its form's inputs, by field


def custom_id(table_id: str, control: Control | Form) -> str:
    if isinstance(control, Form):
        manner = control.field
    else:
        manner = (_ONCE if control.once else "") + (field_id(control) if isinstance(control, Menu) else "")
    return f"{table_id}|{manner}|{control.request.pack()}"


def field_id(control: Menu | FormField) -> str:
    """Which of the request's fields the answer goes into, and whether as a tuple. Then an input's label."""
    field = control.field + _MANY if control.many else control.field
    return f"{field}|{control.label}" if isinstance(control, FormField) and control.label != control.field else field


def read_press(custom_id: str, values: Sequence[str | Person], inputs: Mapping[str, Sequence[str]] = {}) -> Press:
    """The request in an id, with the `values` chosen from its menu, or what its form's `inputs` hold, by their ids."""
    try:
        table_id, manner, packed = custom_id.split("|", 2)
    except ValueError:
        raise Stale from None
    request, field = Request.unpack(packed), manner.removeprefix(_ONCE)
    labels = {name.removesuffix(_MANY): label for name, _, label in (each.partition("|") for each in inputs) if label}
    if inputs := {each.partition("|")[0]: given for each, given in inputs.items()}:
        request = request.but(**({field: _answers(inputs)} if field else _answers(inputs)))
    elif field and not values:
        raise Refusal("Choose something from the menu.")
    elif field:
        request = request.but(**_answers({field: values}))
    return Press(table_id, request, manner.startswith(_ONCE), labels)


def _answers(inputs: Mapping[str, Sequence[str | Person]]) -> dict[str, object]:
    return {
        field.removesuffix(_MANY): tuple(clean(str(each)) for each in given) if field.endswith(_MANY) else given[0]
        for field, given in inputs.items()
        if given
    }
