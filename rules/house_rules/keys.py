"""The keys of the rules file: finding one, and checking a value for it."""

from collections.abc import Iterator, Mapping
from typing import Any

from rules.engine.house_rules import Section, Value


def flattened(values: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value of nested tables, under its dotted key."""
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def stock_keys(section: type[Section]) -> dict[str, Value]:
    return dict(flattened(section.stock_values(), f"{section.title}."))
