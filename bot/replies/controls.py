"""Buttons and menus on the wire. Each carries its whole request, so they all survive a restart."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from discord import ButtonStyle, ComponentType

from bot.replies.card import CardButton, Control, Menu
from rules.core.refusals import Refusal
from rules.engine.request import Request, Stale

MAX_ROWS, ROW_WIDTH, MAX_OPTIONS, MAX_ID = 5, 5, 25, 100

Json: TypeAlias = dict[str, Any]


class Press(NamedTuple):
    table_id: str
    request: Request
    once: bool


def rows(table_id: str, controls: Sequence[Control]) -> list[Json]:
    menus = [[_menu(table_id, control)] for control in controls if isinstance(control, Menu) and control.options]
    buttons = [_button(table_id, control) for control in controls if isinstance(control, CardButton)]
    filled = menus + [buttons[start : start + ROW_WIDTH] for start in range(0, len(buttons), ROW_WIDTH)]
    return [{"type": ComponentType.action_row.value, "components": row} for row in filled[:MAX_ROWS]]


def _menu(table_id: str, menu: Menu) -> Json:
    options = [{"label": label[:100], "value": value} for value, label in islice(menu.options.items(), MAX_OPTIONS)]
    return {
        "type": ComponentType.string_select.value,
        "custom_id": _custom_id(table_id, menu),
        "placeholder": menu.placeholder[:150],
        "options": options,
        "min_values": 1,
        "max_values": len(options) if menu.many else 1,
    }


def _button(table_id: str, button: CardButton) -> Json:
    return {
        "type": ComponentType.button.value,
        "custom_id": _custom_id(table_id, button),
        "label": button.label[:80],
        "style": (ButtonStyle.primary if button.primary else ButtonStyle.secondary).value,
    }


def read_press(custom_id: str, values: Sequence[str]) -> Press:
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


def _custom_id(table_id: str, control: Control) -> str:
    field = control.field + "*" * control.many if isinstance(control, Menu) else ""
    custom_id = f"{table_id}|{'!' * control.once}{field}|{control.request.pack()}"
    if len(custom_id) > MAX_ID:
        raise ValueError(f"too long for a custom id: {custom_id}")
    return custom_id
