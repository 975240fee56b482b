"""The number on each token, taken from its piece's name."""

import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import count

from rules.core.text import fold_name

# Latin, Greek and Cyrillic without their accents: the font has these.
_WORD = re.compile(r"[a-zα-ωа-я]+")


def token_labels(pieces: Sequence[tuple[str, Hashable]]) -> list[str]:
    """A label for each name and look. One whose own is taken among that look gets the first free number."""
    owned = [(own_label(name), look) for name, look in pieces]
    reserved, given, labels = set(owned), set(), []
    for label, look in owned:
        if not label or (label, look) in given:
            label = next(number for number in map(str, count(1)) if (number, look) not in reserved)
            reserved.add((label, look))
        given.add((label, look))
        labels.append(label)
    return labels


@lru_cache(maxsize=4096)
def own_label(name: str) -> str:
    """The label that needs no key: `2` for Hunter 2, `HQ` for Able HQ, and `B` for Raider boss."""
    folded = fold_name(name)
    if numbers := re.findall(r"[0-9]+", folded):
        return str(numbers[-1][-3:])
    last = str(["", *_WORD.findall(folded)][-1])
    return (last if len(last) <= 2 else last[0]).upper()
