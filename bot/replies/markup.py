"""Formatting that users' text can't break.

Replies are written with control characters, which nothing a user types can contain. Everything else is
escaped on the way out, so no renderer has to remember to. People and their free text are marked too,
which lets the log forget a person exactly.
"""

import re
from collections.abc import Container
from datetime import UTC, datetime

from rules.core.people import Person, UserId
from rules.core.piece import Side, side_player
from rules.engine.models.state import Table

_BOLD, _ITALIC, _STRIKE, _CODE, _PERSON, _QUOTE, _SMALL, _END = "\x01\x02\x03\x04\x05\x06\x07\x08"
_COMMAND, _TIME, _PLACE = "\x0f\x10\x11"

_MARKDOWN = {_BOLD: "**", _ITALIC: "*", _STRIKE: "~~", _SMALL: "-# ", _QUOTE: "“", _END: "”"}
_PLAIN = {_QUOTE: "“", _END: "”"} | dict.fromkeys((_BOLD, _ITALIC, _STRIKE, _CODE, _SMALL), "")
_PERSON_MARK = re.compile(f"{_PERSON}([^:]*):([^{_PERSON}]*){_PERSON}")
_PING_MARK = re.compile(rf"{_PERSON}(\d+){_PERSON}")
_COMMAND_MARK = re.compile(rf"{_COMMAND}([^:]*):(\d+){_COMMAND}")
_TIME_MARK = re.compile(rf"{_TIME}(\d+){_TIME}")
_PLACE_MARK = re.compile(rf"{_PLACE}(\d*)/(\d+){_PLACE}")
_QUOTE_MARK = re.compile(f"{_QUOTE}([^{_END}]*){_END}")
_SPECIAL = re.compile(r"[\\*_~`|<]|\((?<=\]\()|:(?=//)")
_BLOCK = re.compile(rf"^{_SMALL}?(?:(?=[#>-]|\+ )|\d+(?=[.)] ))", re.MULTILINE)  # a heading, a quote or a list
_MENTION = re.compile(r"@(?=everyone|here|[!&]?\d)")
_AUTHORED = re.compile(r"\*\*|[*`]|^-# ", re.MULTILINE)


def bold(text: object) -> str:
    return f"{_BOLD}{text}{_BOLD}"


def regular(text: str) -> str:
    """The text with nothing in bold."""
    return text.replace(_BOLD, "")


def italic(text: str) -> str:
    return f"{_ITALIC}{text}{_ITALIC}"


def struck(text: str) -> str:
    return f"{_STRIKE}{text}{_STRIKE}"


def small(line: str) -> str:
    return f"{_SMALL}{line}"


def code(text: str) -> str:
    """For our own words, such as a command to try. Nothing inside is escaped."""
    return f"{_CODE}{text.replace('`', '')}{_CODE}"


def command(name: str, command_id: str) -> str:
    """A slash command that can be tapped. `name` is its full name, and the id that of its top level."""
    return f"{_COMMAND}{name}:{command_id}{_COMMAND}"


def countdown(time: float) -> str:
    """A Unix time, which Discord shows as "in 2 days", and keeps current."""
    return f"{_TIME}{int(time)}{_TIME}"


def link(guild: str | None, channel: str) -> str:
    """To a channel or a thread. Discord shows it as that one's name."""
    return f"{_PLACE}{guild or ''}/{channel}{_PLACE}"


def quoted(text: str) -> str:
    """A person's own words: a label, a reason, a note."""
    return f"{_QUOTE}{text}{_END}"


def who(person: Person) -> str:
    return f"{_PERSON}{person.id}:{person.name}{_PERSON}"


def player(table: Table, user: UserId) -> str:
    return f"{_PERSON}{user}:{table.name(user)}{_PERSON}"


def side(table: Table, side: Side) -> str:
    user = side_player(side)
    return player(table, user) if user else side


def number(value: int) -> str:
    return str(value).replace("-", "−")


def authored(markdown: str) -> str:
    """Our own help texts, which use **bold**, *italic*, `code` and -# small lines."""
    marks = {"**": _BOLD, "*": _ITALIC, "`": _CODE, "-# ": _SMALL}
    return _AUTHORED.sub(lambda found: marks[found[0]], markdown)


def people(text: str) -> list[UserId]:
    return [user for user, _ in _PERSON_MARK.findall(text)]


def persons(text: str) -> list[Person]:
    """Those whom the text names, each under the name that it gives them."""
    return [Person(id=user, name=name) for user, name in _PERSON_MARK.findall(text)]


def quotations(text: str) -> list[str]:
    return _QUOTE_MARK.findall(text)


def is_small(line: str) -> bool:
    return line.startswith(_SMALL)


def advises(line: str) -> bool:
    """Whether the line tells the table what to type, which is no part of what happened."""
    return f"{_CODE}/" in line or (is_small(line) and _CODE in line)


def without(text: str, user: UserId, stand_in: Person) -> str:
    """The text with `stand_in` for that person, and with all free text blanked."""
    renamed = _PERSON_MARK.sub(lambda found: who(stand_in) if found[1] == user else found[0], text)
    return _QUOTE_MARK.sub(quoted("…"), renamed)


def plain(text: str) -> str:
    return _spelt(_PERSON_MARK.sub(lambda found: found[2], _references(text, for_discord=False)), _PLAIN)


def markdown(text: str, pings: Container[UserId] = (), *, for_discord: bool = True) -> str:
    """Markdown in which only our own marks format anything, and only `pings` are mentioned."""
    if not for_discord:
        text = text.replace(_SMALL, "")
    parts = _PERSON_MARK.sub(
        lambda found: f"{_PERSON}{found[1]}{_PERSON}" if found[1] in pings else found[2], text
    ).split(_CODE)
    parts[::2] = [_SPECIAL.sub(lambda found: f"\\{found[0]}", part) for part in parts[::2]]
    escaped = _spelt(_BLOCK.sub(lambda found: f"{found[0]}\\", "`".join(parts)), _MARKDOWN)
    if for_discord:
        escaped = _MENTION.sub("@\u200b", escaped)
    escaped = _references(escaped, for_discord=for_discord)
    return _PING_MARK.sub(r"<@\1>", escaped) if pings else escaped


def _references(text: str, *, for_discord: bool) -> str:
    """The text with its commands, times and places written out. Most has none."""
    if not (_COMMAND in text or _TIME in text or _PLACE in text):
        return text
    text = _COMMAND_MARK.sub(r"</\1:\2>" if for_discord else r"/\1", text)
    return _PLACE_MARK.sub(_address, _TIME_MARK.sub(r"<t:\1:R>" if for_discord else _date, text))


def _date(found: re.Match[str]) -> str:
    return f"on {datetime.fromtimestamp(int(found[1]), UTC):%Y-%m-%d at %H:%M} UTC"


def _address(found: re.Match[str]) -> str:
    return f"https://discord.com/channels/{found[1] or '@me'}/{found[2]}"


def _spelt(text: str, marks: dict[str, str]) -> str:
    # Not str.translate, which looks up each character once any is beyond ASCII.
    for mark, spelling in marks.items():
        text = text.replace(mark, spelling)
    return text
