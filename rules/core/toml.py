"""TOML that people upload."""

import re
import tomllib
from typing import Any

from rules.core.decoding import decode
from rules.core.refusals import Refusal

# A closing quote is optional, so that an unclosed string is scanned only once.
_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\.)*+"?"""
    r"""|'[^'\n]*+'?"""
    r"|#[^\n]*+",
    re.DOTALL,
)
# tomllib takes the square of a dotted key's depth in time and memory.
_DEEP_KEY = re.compile(r"(?:\.[ \t]*+[\w-]++[ \t]*+){17}")
_TOO_DEEP = "The file's tables or lists are nested too deeply."
# tomllib limits only decimal numbers, and Python raises an error on printing a huge one.
_HUGE_NUMBER = re.compile(r"0[xob][0-9a-fA-F_]{100}")
_CURLY_QUOTE = re.compile("[“”„‘’]")


def parse(content: bytes | str) -> dict[str, Any]:
    """The document's top table. Anything that isn't TOML is a Refusal."""
    text = re.sub(r"\r\n?", "\n", decode(content) if isinstance(content, bytes) else content)
    bare = _STRING_OR_COMMENT.sub(_blanked, text)
    if _DEEP_KEY.search(bare):
        raise Refusal(_TOO_DEEP)
    if _HUGE_NUMBER.search(bare):
        raise Refusal("The file has a number that is far too large.")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError as error:
        problem, at, where = str(error).partition(" (at ")
        raise Refusal(f"The file isn't valid TOML: {problem[:100]}{at}{where}.{_hint(bare)}") from None


def _blanked(match: re.Match[str]) -> str:
    """A string becomes one letter, as it may be part of a key."""
    return "" if match[0].startswith("#") else "s"


def _hint(bare: str) -> str:
    """Names what a word processor or a chat may have changed."""
    if _CURLY_QUOTE.search(bare):
        return ' It has curly quotes where TOML needs straight ones (").'
    if "\N{NO-BREAK SPACE}" in bare:
        return " It has no-break spaces where TOML needs ordinary ones."
    if "```" in bare:
        return " Remove the lines of backticks round it."
    return ""
