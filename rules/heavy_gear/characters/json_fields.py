"""Reads other tools' JSON forgivingly."""

import re
from collections.abc import Mapping

from rules.core.piece import MAX_NOTES
from rules.core.text import clean, fold

_NUMBER = re.compile(r"[+-]?[0-9]{1,6}")


class Fields:
    """A JSON object whose keys may be in any case, and whose numbers may be text. Anything else is an empty one."""

    def __init__(self, value: object) -> None:
        self.raw: Mapping[str, object] = value if isinstance(value, dict) else {}
        self._folded = {_key(name): item for name, item in self.raw.items()}

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._folded

    def __getitem__(self, name: str) -> "Fields":
        return Fields(self.get(name))

    def get(self, name: str) -> object:
        return self._folded.get(_key(name))

    def text(self, name: str) -> str:
        return text_of(self.get(name))

    def number(self, name: str) -> int:
        """The first in its text, as in "x15" or "5/10/20/40", and otherwise 0."""
        found = _NUMBER.search(self.text(name).replace("−", "-"))
        return int(found[0]) if found else 0

    def each(self, name: str) -> list["Fields"]:
        items = self.get(name)
        return [Fields(item) for item in items] if isinstance(items, list) else []


def _key(name: str) -> str:
    return fold(name[:100]).replace(" ", "")


def text_of(value: object) -> str:
    return clean(str(value))[:MAX_NOTES] if isinstance(value, str | int | float) else ""
