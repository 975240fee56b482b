"""Matches players' words to our names for fields and values: "Armour" is armor, and "IAVR" a rocket."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

import data
from rules.core.text import MAX_TEXT, fold

_TABLE = data.load("synonyms")
_WORD = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"\([^()]*\)")


def meant(typed: str, names: Iterable[str], *, loosely: bool = True) -> str | None:
    """The name that `typed` spells or, `loosely`, is a synonym of. A remark may follow, as in "Regular (D8)"."""
    typed = typed[:MAX_TEXT]
    key = _key(typed)
    if not loosely:
        return next((name for name in names if _key(name) == key), None)
    index = _index(tuple(names))
    return index.get(key) or index.get(_key(_BRACKETED.sub("", typed)))


@lru_cache(maxsize=256)
def _index(names: tuple[str, ...]) -> Mapping[str, str]:
    listed = [(name, others) for topic in _TABLE["names"].values() for name, others in topic.items() if name in names]
    pairs = [*((name, name) for name in names), *((other, name) for name, others in listed for other in others)]
    return {_key(word): name for word, name in reversed(pairs)}


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    words = (_TABLE["spellings"].get(word.removesuffix("s"), word) for word in _WORD.findall(fold(text)))
    return "".join(words).replace(" ", "").removesuffix("s")
