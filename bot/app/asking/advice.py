"""Rewords a refusal for somebody who tapped, and so can't give an option.

Refusals name a command's options in a few fixed ways: `top:False`, "leave top out", "give facing" and "the top option".
"""

import re
from collections.abc import Mapping

from rules.engine.request import tagged_requests

_NAME = r"[a-z][a-z-]*"
_MENTION = re.compile(
    r"“[^”]*”|(?<!\w)/[a-z].*"  # people's own words, and a whole command, which anybody can type
    rf"|\b(?P<set>{_NAME}):(?P<value>[^\s,.]+)"
    rf"|\b[Tt]he (?P<called>{_NAME}) option\b"
    rf"|(?P<verb>\b(?:[Ll]eave(?: out)?|[Gg]ive) )(?P<listed>{_NAME}(?: (?:and|or) {_NAME})*)(?= out\b|[,.])"
)
_SENTENCE = re.compile(r"(?<=[.?]) ")
_ANSWERS = {"True": "Yes", "False": "No"}


def for_taps(refusal: str, labels: Mapping[str, str]) -> str:
    """The refusal with a form's `labels` in place of its options' names, and without advice on any other option."""
    return "\n".join(_line(line, labels) for line in refusal.split("\n"))


def _line(line: str, labels: Mapping[str, str]) -> str:
    cause, *advice = _SENTENCE.split(line)
    usable = [sentence for sentence in advice if all(field in labels for field in _options_in(sentence))]
    return " ".join(_MENTION.sub(lambda found: _labelled(found, labels), each) for each in (cause, *usable))


def _options_in(sentence: str) -> list[str]:
    named = [field for found in _MENTION.finditer(sentence) for field in _fields(found)]
    return [field for field in named if any(field in kind.model_fields for kind in tagged_requests().values())]


def _fields(found: re.Match[str]) -> list[str]:
    return (found["set"] or found["called"] or found["listed"] or "").replace("-", "_").split()[::2]


def _labelled(found: re.Match[str], labels: Mapping[str, str]) -> str:
    fields = _fields(found)
    if not fields or any(field not in labels for field in fields):
        return found[0]
    inputs = [f"“{labels[field]}”" for field in fields]
    if found["set"]:
        return f"{_ANSWERS.get(found['value'], found['value'])} under {inputs[0]}"
    if found["called"]:
        return inputs[0]
    words = found["listed"].split()
    words[::2] = inputs
    return found["verb"] + " ".join(words)
