"""Buttons and menus on the wire. Each carries its whole request, so they all survive a restart."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import discord

from bot.replies.card import Button, Control, Menu
from rules.core.refusals import Refusal
from rules.table.request import Request, Stale

MAX_ROWS, ROW_WIDTH, MAX_OPTIONS, MAX_ID = 5, 5, 25, 100


class Press(NamedTuple):
    table_id: str
    request: Request
    once: bool


def view(table_id: str, controls: Sequence[Control]) -> discord.ui.View:
    built = discord.ui.View(timeout=None)
    menus = [control for control in controls if isinstance(control, Menu) and control.options]
    buttons = [control for control in controls if isinstance(control, Button)]
    for menu in menus:
        shown = islice(menu.options.items(), MAX_OPTIONS)
        options = [discord.SelectOption(label=label[:100], value=value) for value, label in shown]
        built.add_item(
            discord.ui.Select(
                custom_id=_custom_id(table_id, menu),
                placeholder=menu.placeholder[:150],
                options=options,
                max_values=len(options) if menu.many else 1,
            )
        )
    for button in buttons[: (MAX_ROWS - len(menus)) * ROW_WIDTH]:
        style = discord.ButtonStyle.primary if button.primary else discord.ButtonStyle.secondary
        built.add_item(discord.ui.Button(label=button.label[:80], style=style, custom_id=_custom_id(table_id, button)))
    built.stop()  # or discord.py would keep every view in memory
    return built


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
