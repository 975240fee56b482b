"""The keys of the rules file: which there are, what each means, and finding one by name."""

import difflib
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, TypeAlias

import tomlkit
from tomlkit.items import AbstractTable

from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT, clean, fold, listed
from rules.engine.chip_rules import ChipRules
from rules.engine.interfaces.ruleset import ruleset_for, rulesets
from rules.engine.models.house_rules import HouseRules, Section, Value
from rules.engine.models.settings import Game, Settings
from rules.house_rules.campaign import CampaignRules
from rules.map.names import excerpt

Path: TypeAlias = tuple[str, ...]

SETTINGS = tuple(f"settings.{name}" for name in Settings.model_fields)


def sections() -> dict[str, type[Section]]:
    every: list[type[Section]] = [ChipRules, *(ruleset.section for ruleset in rulesets()), CampaignRules]
    return {section.title: section for section in every}


def flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of nested tables, under its dotted key. A table whose key is too long to be ours isn't opened."""
    for name, value in values.items():
        if isinstance(value, Mapping) and len(prefix) < MAX_TEXT:
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def stock_keys(section: type[Section]) -> dict[str, Value]:
    return dict(flattened(section.stock_values(), f"{section.title}."))


@cache
def stock() -> Mapping[str, Value]:
    """Every key apart from the settings, with its stock value."""
    return {key: value for section in sections().values() for key, value in stock_keys(section).items()}


def value_of(rules: HouseRules, key: str) -> Value:
    return rules.changes.get(key, stock()[key])


def differences(rules: HouseRules) -> dict[str, Value]:
    """The keys that don't have their stock values."""
    return {key: value for key, value in rules.changes.items() if value != stock()[key]}


def is_of_another_game(key: str, game: Game) -> bool:
    own = ruleset_for(game).section
    return any(key.startswith(f"{it.title}.") for it in sections().values() if it not in (own, ChipRules))


def setting_name(key: str) -> str | None:
    """The field of `Settings` that the key stands for, if any."""
    return key.removeprefix("settings.") if key in SETTINGS else None


def words(key: str) -> str:
    """What the key means, from the comments of its stock file."""
    return _comments().get(key, f"The {key.removeprefix('settings.').replace('_', '-')} setting")


@cache
def _comments() -> Mapping[str, str]:
    documents = (tomlkit.parse(section.stock_text()) for section in sections().values())
    return dict(comment for document in documents for comment in _explained(document, (), "", 0))


def _explained(table: Mapping[str, Any], path: Path, above: str, depth: int) -> Iterator[tuple[str, str]]:
    """A key with no comment of its own takes the nearest one `above` it, at `depth`, with the names in between."""
    for name in table:
        item, here = table.item(name) if isinstance(table, AbstractTable) else table[name], (*path, name)
        comment = item.trivia.comment.lstrip("# ") if hasattr(item, "trivia") else ""
        if isinstance(item, Mapping):
            yield from _explained(item, here, comment or above, len(here) if comment else depth)
        else:
            yield ".".join(here), comment or f"{above} ({', '.join(here[depth:]).replace('_', ' ')})"


def _plain(key: str) -> str:
    return fold(key[:MAX_TEXT].replace(".", " ").replace('"', ""))


@cache
def _by_plain_name() -> Mapping[str, str]:
    return {_plain(key): key for key in (*stock(), *SETTINGS)}


@cache
def _searchable() -> Mapping[str, str]:
    return {key: f" {name} {_plain(words(key))}" for name, key in _by_plain_name().items()}


def search(typed: str) -> list[str]:
    """The keys that have all those words in their name or meaning, those that have them in their name first."""
    wanted = [f" {word}" for word in _plain(typed).split()]
    found = [key for key, text in _searchable().items() if all(word in text for word in wanted)]
    return sorted(found, key=lambda key: not all(word in f" {_plain(key)}" for word in wanted))


def exact(typed: str) -> str:
    """The key with that whole name, in any letter case."""
    if key := _by_plain_name().get(_plain(typed)):
        return key
    nearest = difflib.get_close_matches(_plain(typed), _by_plain_name(), n=1, cutoff=0)[0]
    shown = clean(typed) if len(typed) <= 80 else excerpt(typed)
    raise Refusal(f"There is no rule called “{shown}”. The nearest is {_by_plain_name()[nearest]}.")


def find(typed: str, value: str = "") -> str:
    """The key that somebody means: by its name, a setting's name, the end of its name, or words that only it has.

    `value` is what they would give it. A number for "night" is meant for detection, as that setting is on or off.
    """
    name, settings = _plain(typed), not value.lstrip()[:1].isdecimal()
    if key := _by_plain_name().get(name) or (settings and _by_plain_name().get(f"settings {name}")):
        return key
    endings = [key for plain, key in _by_plain_name().items() if plain.endswith(f" {name}") and key not in SETTINGS]
    found = endings or search(typed)
    if found[1:]:
        raise Refusal(f"“{typed}” could be {listed(found, 'or', most=4)}. Pick one from the list as you type.")
    return found[0] if found else exact(typed)
