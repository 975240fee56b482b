"""Small helpers for writing cards: optional phrases, sections, capitals and gauges."""

from collections.abc import Sequence
from math import ceil

from bot.replies.markup import quoted, side
from rules.core.piece import Side, side_player
from rules.engine.models.state import Table

GAUGE = 5  # cells


def applying(*phrases: tuple[object, str]) -> list[str]:
    """The phrases whose conditions hold."""
    return [phrase for applies, phrase in phrases if applies]


def if_any(text: str) -> list[str]:
    """The text as a line, unless it is empty."""
    return [text] if text else []


def own_words(text: str | None) -> list[str]:
    """A line for somebody's label or reason, if they gave one."""
    return [quoted(text)] if text else []


def sections(*groups: Sequence[str]) -> list[str]:
    """The groups of lines that aren't empty, with a divider between each two."""
    return [line for group in groups if group for line in ("", *group)][1:]


def sentence(text: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return text[:1].upper() + text[1:]


def side_does(table: Table, whose: Side, deed: str) -> str:
    """The side and a phrase that starts with a verb, made to agree: "North wins", but "Raiders win"."""
    verb, space, rest = deed.partition(" ")
    if whose.endswith("s") and not (whose.endswith("ss") or side_player(whose)):
        verb = "have" if verb == "has" else verb.removesuffix("es" if verb.endswith("sses") else "s")
    return f"{side(table, whose)} {verb}{space}{rest}"


def gauge(left: int, full: int, cells: int = GAUGE) -> str:
    """A bar that looks full only if nothing is gone, and empty only if nothing is left."""
    filled = cells if left >= full else min(cells - 1, ceil(cells * max(0, left) / full))
    return "▰" * filled + "▱" * (cells - filled)
