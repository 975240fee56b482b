"""Measuring lines, and fitting them and files into messages."""

from collections.abc import Sequence

from bot.replies import markup
from bot.replies.card import MAX_FILES, MAX_REQUEST, Card, CardFile


def size(lines: Sequence[str]) -> int:
    """How much of a message the lines take, each with its line break."""
    return sum(len(markup.markdown(line)) + 1 for line in lines)


def clipped(lines: Sequence[str], room: int, note: str) -> list[str]:
    """The lines if they fit, and otherwise the first few with a note in small print."""
    if size(lines) <= room:
        return list(lines)
    kept: list[str] = []
    room -= size([markup.small(note)])
    for line in lines:
        if size([line]) > room:
            # Escaping can double a line's length.
            kept = kept or [markup.plain(line)[: max(0, room - 1) // 2]]
            break
        kept.append(line)
        room -= size([line])
    return [*kept, markup.small(note)]


def cut(text: str, room: int = 100) -> str:
    """For a label or a note. One that is too long is marked, or a number that lost a digit would pass for whole."""
    return text if len(text) <= room else text[: room - 1].rsplit(" ", 1)[0].rstrip(",·") + "…"


def file_cards(card: Card, files: Sequence[CardFile]) -> list[Card]:
    """The card with the files, and more cards for those that one request can't carry."""
    runs: list[list[CardFile]] = [[]]
    for file in files:
        if runs[-1] and (len(runs[-1]) == MAX_FILES or sum(len(f.content) for f in (*runs[-1], file)) > MAX_REQUEST):
            runs.append([])
        runs[-1].append(file)
    rest = [
        Card(headline=f"More files, {n} of {len(runs)}", files=run, private=card.private)
        for n, run in enumerate(runs, 1)
    ]
    return [card.but(files=runs[0]), *rest[1:]]
