"""Turning typed text into what Discord's client would send for an option, a menu or a form."""

from collections.abc import Mapping
from pathlib import Path

from discord import AppCommandOptionType as OptionType

from bot.practice.reply import Json
from rules.core.text import fold


class Impossible(Exception):
    """Discord's client wouldn't let a person do that."""


def option_value(option: Json, typed: str) -> object:
    """The value of any option but a person or a channel. A choice may be cut short, and a file is given by its path."""
    if choices := [choice["value"] for choice in option.get("choices") or []]:
        fitting = [choice for choice in choices if fold(str(choice)).startswith(fold(typed))]
        if not fitting:
            raise Impossible(f"{option['name']} must be one of: {', '.join(map(str, choices))}.")
        return min(fitting, key=lambda choice: len(str(choice)))
    try:
        match OptionType(option["type"]):
            case OptionType.integer:
                return int(typed.replace("−", "-"))
            case OptionType.number:
                return float(typed)
            case OptionType.boolean:
                return ["false", "no", "true", "yes"].index(typed.lower()) > 1
            case OptionType.attachment:
                return Path(typed).name, Path(typed).read_bytes()
    except (ValueError, OSError):
        kind = {"attachment": "a file's path", "boolean": "true or false"}.get(OptionType(option["type"]).name)
        raise Impossible(f"{option['name']} must be {kind or 'a number'}, not “{typed}”.") from None
    return typed


def menu_values(menu: Json, typed: str) -> list[str]:
    """The options whose labels hold the text, which has commas if the menu takes several."""
    return [_chosen(menu, each) for each in (typed.split(",") if menu.get("max_values", 1) > 1 else [typed])]


def form_values(form: Mapping[str, Json], answers: Mapping[str, str]) -> Json:
    """Answers go by the start of an input's label. The other inputs keep what they opened with."""
    values = {field["custom_id"]: _preset(field) for field in form.values()}
    for start, typed in answers.items():
        field = next((field for label, field in form.items() if fold(label).startswith(fold(start))), None)
        if field is None:
            raise Impossible(f"That form has no field like “{start}”. It has: {', '.join(form)}.")
        values[field["custom_id"]] = menu_values(field, typed) if "options" in field else typed
    return values


def _preset(field: Json) -> object:
    if "options" in field:
        return [option["value"] for option in field["options"] if option.get("default")]
    return field.get("value", "")


def _chosen(menu: Json, typed: str) -> str:
    fitting = [option for option in menu["options"] if fold(typed) in fold(option["label"])]
    if not fitting:
        raise Impossible(f"That menu has: {', '.join(option['label'] for option in menu['options'])}.")
    return str(next((option for option in fitting if fold(option["label"]) == fold(typed)), fitting[0])["value"])
