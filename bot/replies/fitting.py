"""Measuring lines, and cutting them to fit a message."""

from collections.abc import Sequence

from bot.replies import markup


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
