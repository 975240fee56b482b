"""Counts the faces that a session's dice have shown."""

from collections import Counter, defaultdict, deque
from collections.abc import AsyncIterator

from bot.entries import Entry
from rules.core.people import UserId
from rules.engine.history import HORIZON


async def faces_thrown(entries: AsyncIterator[Entry], owner: UserId | None) -> dict[int, Counter[int]]:
    """The faces by size of die. A re-roll's entry repeats the dice that stood, and those count once."""
    thrown: dict[int, Counter[int]] = defaultdict(Counter)
    recent: deque[Entry] = deque(maxlen=HORIZON)
    async for entry in entries:
        seen = {
            (roll["label"], roll["sides"], place, rerolls)
            for earlier in (recent if "replaces" in entry else ())
            if earlier["origin"] == entry["origin"]
            for roll in earlier["rolls"]
            for place, rerolls in enumerate(roll["rerolls"])
        }
        for roll in entry["rolls"]:
            for place, (face, rerolls) in enumerate(zip(roll["faces"], roll["rerolls"], strict=True)):
                if owner in (None, roll["owner"]) and (roll["label"], roll["sides"], place, rerolls) not in seen:
                    thrown[roll["sides"]][face] += 1
        recent.append(entry)
    return thrown
