"""Printing the practice table's replies in a terminal."""

import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from simcord import ResponseMessage

from bot.practice.reply import Json, Reply, controls
from bot.practice.table import PracticeTable

_STYLES = {"**": "1", "~~": "9", "*": "3", "`": "36"}
_FORMATTED = re.compile(r"\\(.)|(\*\*|~~|\*|`)((?:\\.|.)+?)\2")
_LINE_STYLES = {"###": "1;4", "-#": "2"}
_STYLED_LINE = re.compile(r"^(###|-#) (.*)", re.MULTILINE)


def show(table: PracticeTable, reply: Reply, folder: Callable[[], Path]) -> None:
    """Print the reply, and save its files in the folder, which is asked for only if there are any."""
    earlier = {(m.id, text) for old in table.replies[:-1] for m, text in zip(old.messages, old.texts, strict=True)}
    for message, text in zip(reply.messages, reply.texts, strict=True):
        if (message.id, text) in earlier:  # it has only lost its buttons
            continue
        if message.ephemeral:
            print(f"(only {reply.to} sees this)")
        named = re.sub(r"<@(\d+)>", lambda found: f"@{table.name(found[1])}", text)
        print(_styled(re.sub(r"<(/[a-z -]+):\d+>", r"`\1`", named)))
        for line in _control_lines(message):
            print(line)
    if reply.result.modal:
        print(f"(a form for {reply.to}: {reply.result.modal['title']})")
        for label, field in reply.form.items():
            print(f"{{{label}: {_labels(field) or ', '.join(field.get('value', '').splitlines())}}}")
    for name, content in reply.files.items():
        path = folder() / f"{len(table.replies):03}-{name}"
        path.write_bytes(content)
        print(f"<{path}, {len(content):,} bytes>")


def _control_lines(message: ResponseMessage) -> Iterator[str]:
    """A line for each menu, then one for the buttons."""
    yield from (f"[{label}] {_labels(part)}" for label, part in controls(message) if "options" in part)
    if buttons := [f"[{label}]" for label, part in controls(message) if "options" not in part]:
        yield " ".join(buttons)


def _labels(menu: Json) -> str:
    return " | ".join(
        f"{option['label']} ({option['description']})" if option.get("description") else option["label"]
        for option in menu.get("options", [])
    )


def _styled(markdown: str) -> str:
    return _inline(_STYLED_LINE.sub(lambda found: _in_style(_LINE_STYLES[found[1]], found[2]), markdown))


def _inline(markdown: str) -> str:
    def style(found: re.Match[str]) -> str:
        escaped, mark, text = found.groups()
        if not mark:
            return escaped
        if mark == "~~" and not sys.stdout.isatty():  # the one style that changes the meaning
            return f"~~{_inline(text)}~~"
        return _in_style(_STYLES[mark], _inline(text))

    return _FORMATTED.sub(style, markdown)


def _in_style(code: str, text: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() else text
