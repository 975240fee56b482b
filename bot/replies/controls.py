"""Buttons and menus on the wire. Each carries its whole request, so they all survive a restart."""

from collections.abc import Sequence
from itertools import islice
from typing import Any, TypeAlias

from discord import ButtonStyle, ComponentType

from bot.app.control_ids import custom_id
from bot.replies.card import MAX_OPTIONS, CardButton, Control, Menu

MAX_ROWS, ROW_WIDTH = 5, 5

Json: TypeAlias = dict[str, Any]


def rows(table_id: str, controls: Sequence[Control]) -> list[Json]:
    menus = [[_menu(table_id, control)] for control in controls if isinstance(control, Menu) and control.options]
    buttons = [_button(table_id, control) for control in controls if isinstance(control, CardButton)]
    filled = menus + [buttons[start : start + ROW_WIDTH] for start in range(0, len(buttons), ROW_WIDTH)]
    return [{"type": ComponentType.action_row.value, "components": row} for row in filled[:MAX_ROWS]]


def _menu(table_id: str, menu: Menu) -> Json:
    options = [{"label": label[:100], "value": value} for value, label in islice(menu.options.items(), MAX_OPTIONS)]
    return {
        "type": ComponentType.string_select.value,
        "custom_id": custom_id(table_id, menu),
        "placeholder": menu.placeholder[:150],
        "options": options,
        "min_values": 1,
        "max_values": len(options) if menu.many else 1,
    }


def _button(table_id: str, button: CardButton) -> Json:
    return {
        "type": ComponentType.button.value,
        "custom_id": custom_id(table_id, button),
        "label": button.label[:80],
        "style": (ButtonStyle.primary if button.primary else ButtonStyle.secondary).value,
    }
