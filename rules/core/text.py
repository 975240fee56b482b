"""Cleans, folds and matches the text that people type."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator

from rules.core.refusals import Refusal

MAX_NAME = 32
MAX_TEXT = 200
MAX_LIST = 4000  # characters in a typed list of skills or weapons
_CLOSE = 0.72  # about one letter in four is wrong
_CHUNK = 256  # characters

# Tabs and line breaks are spared, to part words.
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff](?<!\s)")
_ITEM = re.compile(r"(?:(?:\+|&|and) )?((?:(?! (?:\+|&|and) )[^,;(]|\([^)]*+\)?)++)(?: (?=(?:\+|&|and) ))?")
_COUNT_BEFORE, _COUNT_AFTER = re.compile(r"([1-9][0-9]?)(?: ?[xX×] ?| )"), re.compile(r" ?[xX×] ?([1-9][0-9]?)$")
_LOOKALIKES = str.maketrans("‘’ʼ`´“”−–—‐‑_-øłđ", "'''''\"\"       old")


def clean(text: str) -> str:
    """One line without control characters, which replies keep for their own formatting."""
    if text.isalnum():  # as a piece's id is, and a panel lists hundreds of orders
        return text
    return " ".join(_INVISIBLE.sub("", text).split())


def clean_lines(text: str) -> str:
    """As `clean`, but with its line breaks."""
    return "\n".join(map(clean, text.splitlines())).strip()


def normalized(form: Literal["NFC", "NFKC", "NFKD"], text: str) -> str:
    """The text in a Unicode normal form, except that a letter and accent in different chunks stay apart.

    `unicodedata` takes quadratic time on a run of combining accents, and an uploaded file may be one long run.
    """
    return "".join(unicodedata.normalize(form, text[start : start + _CHUNK]) for start in range(0, len(text), _CHUNK))


def fold(text: str) -> str:
    """The form in which text is compared: case, accents, hyphens and curly quotes don't count."""
    # Styled letters such as 𝐊 have a case only once they are plain ones.
    letters = normalized("NFKD", text.translate(_LOOKALIKES)).casefold().translate(_LOOKALIKES)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())


# Every lookup folds every name at the table.
fold_name = lru_cache(maxsize=4096)(fold)


def matching(typed: str, names: Iterable[str]) -> list[str]:
    """The name that equals `typed`, or else all those that begin with it."""
    wanted = fold_name(typed)
    begun = [name for name in names if fold_name(name).startswith(wanted)]
    return [name for name in begun if fold_name(name) == wanted] or begun


def near_misses(typed: str, names: Iterable[str]) -> list[str]:
    """Those of the names that `typed` may be a slip for, the likeliest first."""
    return difflib.get_close_matches(typed, names, cutoff=_CLOSE if len(typed) > 3 else 0.6)


def suggestion(typed: str, names: Iterable[str]) -> str:
    """A sentence that offers near misses, or nothing."""
    wanted, known = fold_name(typed), {fold_name(name): name for name in names}
    near = [key for key in known if f" {wanted}" in f" {key}" or (len(wanted) > 3 and wanted in key)]
    near = near or near_misses(wanted, known)
    return f" Did you mean {listed([known[key] for key in near[:3]], 'or')}?" if near else ""


def pick(typed: str, names: Iterable[str], what: str) -> str:
    """The one name that `typed` means."""
    names = list(names)
    found = matching(typed, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f"“{typed}” could be {listed(found, 'or', most=6)}. Type more of the name.")
    choices = f" Try {listed(names, 'or', most=12)}." if names else ""
    raise Refusal(f"There is no {what} called “{typed}”.{suggestion(typed, names) or choices}")


def listed(items: Iterable[str], last: str = "and", *, most: int | None = None) -> str:
    """As in "Ann, Bob and Cy", or with more than `most` of them, "Ann, Bob and 3 more"."""
    named = list(items)
    if most and len(named) > most + 1:
        named[most:] = [f"{len(named) - most} more"]
    *others, final = named or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def comma_separated(typed: str) -> list[str]:
    """The items of a typed list, without the blank ones."""
    return [item for item in map(str.strip, typed.split(",")) if item]


def list_items(typed: str) -> list[str]:
    """The items of a list as people write one: commas, semicolons, "+", "&" or "and" part them, outside brackets."""
    return [item for item in map(str.strip, _ITEM.findall(typed)) if item]


def quantity(item: str) -> tuple[int | None, str]:
    """The number, if it has one, and the rest of "2x SAW", "SAW x2" or "2 grenades"."""
    found = _COUNT_BEFORE.match(item) or _COUNT_AFTER.search(item)
    return (int(found[1]), item[: found.start()] + item[found.end() :]) if found else (None, item)


def numbered_name(stem: str, mark: str) -> str:
    """As in "Hunter 3", with the stem cut short if the whole would be too long for a name."""
    return f"{stem[: MAX_NAME - len(mark) - 1].rstrip()} {mark}"


def name_stem(name: str) -> str:
    """The "Hunter" of "Hunter 3"."""
    return name.rstrip("0123456789 ") or name


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def _checked_name(text: str) -> str:
    name = clean(text)
    if not 1 <= len(name) <= MAX_NAME:
        raise ValueError(f"1 to {MAX_NAME} characters long")
    if not fold_name(name):
        raise ValueError("more than dashes and accents")
    return name


Name = Annotated[str, AfterValidator(_checked_name)]
