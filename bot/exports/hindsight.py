"""Finds the log entries that no undo or re-roll has replaced."""

from collections import defaultdict, deque
from collections.abc import AsyncIterator

from bot.entries import Entry
from rules.engine.history import HORIZON

LOOK_AHEAD = 2 * HORIZON  # entries. An undo logs each step that goes with its target, and then the target


async def with_hindsight(entries: AsyncIterator[Entry]) -> AsyncIterator[tuple[Entry, str]]:
    """Each entry, with what became of it if it no longer stands. Corrections reach back only so far."""
    undone: set[int] = set()
    rerolls: dict[int, list[int]] = defaultdict(list)
    held: deque[Entry] = deque()

    def judged(entry: Entry) -> tuple[Entry, str]:
        seq = entry["seq"]
        replaced = any(later > seq and later not in undone for later in rerolls.get(entry.get("replaces", seq), ()))
        return entry, "taken back" if seq in undone else "re-rolled" if replaced else ""

    async for entry in entries:
        if "undoes" in entry:
            undone.add(entry["undoes"])
        if "replaces" in entry:
            rerolls[entry["replaces"]].append(entry["seq"])
        held.append(entry)
        if len(held) > LOOK_AHEAD:
            yield judged(held.popleft())
    for entry in held:
        yield judged(entry)
