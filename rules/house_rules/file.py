"""House rules as TOML."""

from collections.abc import Mapping
from typing import Any

import tomlkit

from rules.actions.settings import AUTO_DEFEND, chosen
from rules.core.refusals import MOST_FAULTS, Refusal, all_faults
from rules.core.text import clean, normalized
from rules.engine.models.house_rules import STOCK_RULES, HouseRules, Profile, Value
from rules.engine.pieces.fields import shown
from rules.house_rules import keys, profiles, values
from rules.house_rules.layers import layered
from rules.map import toml_file as map_file
from rules.map.names import excerpt
from rules.roster import toml_file as roster_file
from rules.roster.rows import BadRoster

FORMAT = "adjutant-rules"
MAX_BYTES = 256 << 10
_LONGEST = {"name": 60, "notes": 500}


def admit(size: int) -> None:
    """Refuse a file that isn't worth fetching."""
    if size > MAX_BYTES:
        raise Refusal(f"A rules file is {MAX_BYTES >> 10} KB at most, and that one is {size:,} bytes.")


def read(content: bytes) -> HouseRules:
    """A whole file, which says how its rules differ from stock."""
    admit(len(content))
    return layered(STOCK_RULES, read_table(map_file.opened(content, FORMAT, "rules"), STOCK_RULES))


def read_table(table: Mapping[str, Any], lower: HouseRules) -> HouseRules:
    """The layer that the keys after a file's format and version make. Its profiles may start from those of `lower`."""
    rest = map_file.folded(table)
    titles = {key: _text(key, rest.pop(key, "")) for key in _LONGEST}
    settings, rows = rest.pop("settings", {}), rest.pop("profile", [])
    if not isinstance(settings, dict):
        raise Refusal('Put the settings under a [settings] line, such as defence = "sum".')
    rules = HouseRules(**titles, settings=read_settings(settings), changes=_changes(rest))
    return rules.but(profiles=_profiles(rows, layered(lower, rules))) if rows else rules


def read_settings(typed: Mapping[str, object]) -> dict[str, str]:
    """By the fields of `Settings`."""
    settings: dict[str, str] = {}
    for key, given in typed.items():
        name, value = chosen(excerpt(key), excerpt(_text(key, given)))
        if name == AUTO_DEFEND:
            raise Refusal(f"Each player sets {name} for themselves. Leave it out.")
        if settings.setdefault(name.replace("-", "_"), value) != value:
            raise Refusal(f"{name} is there twice. Keep one.")
    return settings


def _text(key: str, value: Any) -> str:
    if isinstance(value, dict | list):
        raise Refusal(f"“{excerpt(key)}” takes one value, not a list or a table.")
    text = normalized("NFC", clean(shown(value)))
    if len(text) > _LONGEST.get(key, len(text)):
        raise Refusal(f"“{key}” is {_LONGEST[key]} characters at most, and that is {len(text):,}.")
    return text


def _changes(tables: Mapping[str, Any]) -> dict[str, Value]:
    changes: dict[str, Value] = {}
    with all_faults() as attempt:
        for read, (typed, given) in enumerate(keys.flattened(tables)):
            if read - len(changes) >= MOST_FAULTS:  # finding each one's nearest key is slow
                break
            with attempt():
                key = keys.exact(typed)
                if key in keys.SETTINGS:
                    raise Refusal(f"Put {keys.setting_name(key)} under a [settings] line.")
                if key in changes:
                    raise Refusal(f"{key} is there twice. Keep one.")
                changes[key] = values.read(key, _text(key, given))
    return changes


def _profiles(tables: object, rules: HouseRules) -> tuple[Profile, ...]:
    listed = tables if isinstance(tables, list) else [tables]
    if not all(isinstance(each, dict) for each in listed):
        raise Refusal("Give each profile a [[profile]] table, with a name and a roster's columns.")
    try:
        rows = (row.values for row in roster_file.read_table({"piece": listed}))
        return profiles.built(rules, rows, after=rules.profiles)
    except BadRoster as bad:
        raise Refusal(bad.fault) from None


def write(rules: HouseRules, *, whole: bool = False) -> bytes:
    """A file of what differs from stock, or with `whole` of every key. Each has its meaning beside it."""
    head = {"format": FORMAT, "version": map_file.VERSION, "name": rules.name, "notes": rules.notes}
    settings = {name.replace("_", "-"): value for name, value in rules.settings.items()}
    parts = [tomlkit.dumps({key: value for key, value in (head | {"settings": settings}).items() if value})]
    for title, section in keys.sections().items():
        changes = {key: value for key, value in rules.changes.items() if key.startswith(f"{title}.")}
        parts.append(_every_key(section.stock_text(), changes) if whole else _changed_keys(title, changes))
    parts += [f"[[profile]]\n{tomlkit.dumps(profile.columns)}" for profile in rules.profiles]
    return "\n".join(filter(None, parts)).encode()


def _changed_keys(title: str, changes: Mapping[str, Value]) -> str:
    lines = [
        f"{tomlkit.key(key.split('.')[1:]).as_string()} = {tomlkit.item(value).as_string()}"
        f"  # {keys.words(key)}. Stock: {values.shown(keys.stock()[key])}\n"
        for key, value in changes.items()
    ]
    return f"[{title}]\n{''.join(lines)}" if lines else ""


def _every_key(stock_text: str, changes: Mapping[str, Value]) -> str:
    document = tomlkit.parse(stock_text)
    for key, value in changes.items():
        *path, last = key.split(".")
        table: Any = document
        for name in path:
            table = table[name]
        table[last] = value
    return document.as_string()
