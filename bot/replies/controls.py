"""Buttons, menus and forms as Discord's components. Each id holds a whole request, so they survive a restart."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

from discord import ButtonStyle, SelectOption, TextStyle, ui

from bot.app.controls.ids import custom_id, field_id
from bot.replies.card import FORM_TEXT_LIMIT, MAX_OPTIONS, CardButton, Control, Form, FormField, Menu
from bot.replies.fitting import cut
from rules.core.text import MAX_TEXT

ROW_WIDTH = 5


def in_rows(controls: Sequence[Control]) -> list[Sequence[Control]]:
    """A row for each menu, then the buttons, five to a row."""
    menus = [[control] for control in controls if isinstance(control, Menu) and (control.options or control.people)]
    buttons = [control for control in controls if isinstance(control, CardButton)]
    return [*menus, *(buttons[start : start + ROW_WIDTH] for start in range(0, len(buttons), ROW_WIDTH))]


def component(table_id: str, control: Control) -> ui.Item[Any]:
    return _menu(table_id, control) if isinstance(control, Menu) else _button(table_id, control)


def modal(table_id: str, form: Form) -> ui.Modal:
    dialog = ui.Modal(title=form.title[:45], custom_id=custom_id(table_id, form))
    for field in form.fields:
        dialog.add_item(ui.Label(text=field.label[:45], description=cut(field.hint) or None, component=_input(field)))
    dialog.stop()  # or discord.py would keep it in memory; the handler answers it by its id
    return dialog


def _button(table_id: str, button: CardButton) -> ui.Item[Any]:
    style = ButtonStyle.primary if button.primary else ButtonStyle.secondary
    return ui.Button(custom_id=custom_id(table_id, button), label=button.label[:80], style=style)


def _menu(table_id: str, menu: Menu) -> ui.Item[Any]:
    if menu.people:
        return ui.UserSelect(custom_id=custom_id(table_id, menu), placeholder=menu.placeholder[:150])
    options = _options(menu.options, menu.notes)
    return ui.Select(
        custom_id=custom_id(table_id, menu),
        placeholder=menu.placeholder[:150],
        options=options,
        max_values=len(options) if menu.many else 1,
    )


def _input(field: FormField) -> ui.Item[Any]:
    if field.options:
        options = _options(field.options, {}, chosen=field.value)
        return ui.Select(custom_id=field_id(field), options=options, required=field.required)
    style, room = (TextStyle.paragraph, FORM_TEXT_LIMIT) if field.many else (TextStyle.short, MAX_TEXT)
    return ui.TextInput(
        custom_id=field_id(field),
        style=style,
        default=field.value[:room] or None,
        required=field.required,
        max_length=room,
    )


def _options(labels: Mapping[str, str], notes: Mapping[str, str], chosen: str | None = None) -> list[SelectOption]:
    shown = islice(labels.items(), MAX_OPTIONS)
    return [
        SelectOption(
            label=cut(label), value=value, description=cut(notes.get(value, "")) or None, default=value == chosen
        )
        for value, label in shown
    ]
