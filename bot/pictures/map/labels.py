"""Short labels for tokens."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count

from rules.core.text import fold_name

# Latin, Greek and Cyrillic without their accents: the font has these, and they can be read when small.
_WORD = re.compile(r"[a-zα-ωа-я]+")


def short_labels(names: Iterable[str]) -> list[str]:
    """A different label for each name, such as `1H` for Hunter 1. Digits come first, so that none reads as a hex.

    A label depends only on the names before it, so adding a piece at the end changes no other.
    """
    labels: dict[str, str] = {}
    for name in names:
        label = _first_choice(name)
        if label.upper() in labels:
            label = next(label for label in _candidates(name) if label.upper() not in labels)
        labels[label.upper()] = label
    return list(labels.values())


@lru_cache(maxsize=4096)
def _first_choice(name: str) -> str:
    return next(_candidates(name))


def _candidates(name: str) -> Iterator[str]:
    folded = fold_name(name)
    words, numbers = _WORD.findall(folded), re.findall(r"[0-9]+", folded)
    number = numbers[-1][-3:] if numbers else ""
    initial = words[0][0].upper() if words else ""
    initials = "".join(word[0] for word in words[:2]).upper()
    if number:
        yield number + initial
    if words:
        yield number + initials
        for letter in "".join(words)[1:]:
            yield number + initial + letter
    for serial in count(1):
        yield f"{serial}{initial}"
